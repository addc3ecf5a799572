package dev.orrery.internal.codec;

import dev.orrery.Kind;
import dev.orrery.Upgrade;
import dev.orrery.internal.base.LongList;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.codec.SaveDecoder.MismatchException;
import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Intents;
import dev.orrery.internal.entity.Links;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.PopulationLoader;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.format.Struct;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.model.TypeDef;
import dev.orrery.internal.model.Versions;
import dev.orrery.internal.page.PagedTable;
import dev.orrery.internal.page.Paging;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.teleport.PackedTree;
import dev.orrery.internal.timer.Timer;
import dev.orrery.internal.timer.Timers;
import dev.orrery.internal.value.SavedNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Loads what one save, journal or node's message holds for one model: entities and trees here, and
 * the rest through a {@link RecordReader}. One thread at a time may use it.
 */
final class StateDecoder {
  final ModelDef model;
  final UpgradeMapping upgrades;
  final PageReader pages;
  final Binder binder;
  final TableDecoder tables;
  final RetiredFields retired;

  /** Where the pages of dimensions with keepers go if they do not fit. Null for nowhere. */
  @Nullable Paging paging;

  /** How often it has met a tree that migrations must reach. */
  long treesToMigrate;

  /**
   * The trees that migrations must reach, by their hash, or null where none will run. All copies of
   * such a tree are one object, so what a migration makes of it shows wherever it is held.
   */
  private final @Nullable Map<Long, Migrations.LoadedTree> trees;

  /**
   * A decoder for what that version of the model wrote, which refuses a tree that needs a
   * migration.
   */
  StateDecoder(ModelDef model, int version) {
    this(model, new UpgradeMapping(model.saves().versions(), version), PageReader.IN_LINE, null);
  }

  StateDecoder(
      ModelDef model,
      UpgradeMapping upgrades,
      PageReader pages,
      @Nullable Map<Long, Migrations.LoadedTree> trees) {
    this.model = model;
    this.upgrades = upgrades;
    this.pages = pages;
    this.trees = trees;
    retired = new RetiredFields(model);
    binder = new Binder(this);
    tables = new TableDecoder(this);
  }

  /** Frozen shared state. */
  SharedStore shared(Struct saved) {
    RecordReader in =
        new RecordReader(
            this, saved, Names.WORLD, Versions.Owner.SHARED, model.shared().values(), false);
    SharedStore shared = SharedStore.readFrom(in, model);
    in.requireAllRead();
    return shared;
  }

  /** A frozen dimension, whose type had the name {@code savedType} then. */
  DimensionState dimension(Struct saved, String name, int ordinal, TypeDef type, String savedType) {
    Versions.Owner owner = new Versions.Owner(Upgrade.Part.DIMENSION_TYPE, savedType);
    return DimensionState.readFrom(
        new RecordReader(this, saved, name, owner, type.variables(), type.hasKeepers()),
        name,
        type,
        ordinal,
        model);
  }

  /** Throws unless there is a hook for a record that waits. */
  void requireHook(Map<Class<?>, ?> hooks, String occasion, Record value) {
    if (!hooks.containsKey(value.getClass())) {
      throw upgrades.unknown(
          Upgrade.Part.CLASS, SavedNames.of(value.getClass()), " for an " + occasion + " hook");
    }
  }

  /**
   * Live entities.
   *
   * @param onRetired takes the table of each kind's retired fields
   * @param variables other tables that may refer to the entities
   */
  Population population(
      Struct saved, boolean isPaged, Consumer<EntityTable> onRetired, List<EntityTable> variables) {
    Map<Integer, EntityTable> kinds = new HashMap<>();
    LongList deadLinks = new LongList();
    for (Struct each : saved.structs("kinds")) {
      SavedTable table = new SavedTable(each, pages);
      String name = upgrades.nameOf(Upgrade.Part.KIND, table.name);
      if (name == null) {
        TableDecoder.addLinks(table, deadLinks);
      } else {
        EntityTable loaded = entities(table, name, isPaged, onRetired);
        if (kinds.put(loaded.number, loaded) != null) {
          throw UpgradeMapping.clash("kinds", name);
        }
      }
    }
    PagedTable links = tables.load(saved.struct("links"), Links.SCHEMA, String.class);
    PagedTable timers = tables.load(saved.struct("timers"), Timers.SCHEMA, Timer.class);
    PagedTable intents = tables.load(saved.struct("intents"), Intents.SCHEMA, String.class);
    Population population =
        new PopulationLoader(
                model,
                new Links(links, saved.count("firstFreeLink")),
                new Timers(timers, saved.whole("nextTimerOrder")),
                new Intents(intents))
            .load(kinds.values(), deadLinks, variables);
    if (!upgrades.isCurrent()) {
      population.intents.renameDestinations(name -> upgrades.mention(Upgrade.Part.DIMENSION, name));
    }
    population.timers.stream()
        .filter(each -> each.owner() != 0)
        .forEach(
            each ->
                requireHook(model.messageTypes().onEntityTimer(), "onEntityTimer", each.value()));
    return population;
  }

  /** The cells of a kind's table that another node has sent, as they stand. */
  EntityTable table(Struct sent) {
    SavedTable table = new SavedTable(sent, pages);
    return entities(table, table.name, false, retired -> {});
  }

  private EntityTable entities(
      SavedTable saved, String name, boolean isPaged, Consumer<EntityTable> onRetired) {
    Kind kind = upgrades.declared(Upgrade.Part.KIND, name, "", model.kinds(), Kind::name);
    PagedTable rows =
        tables.load(
            saved,
            (KindDef) kind,
            new Versions.Owner(Upgrade.Part.KIND, saved.name),
            isPaged ? paging : null,
            onRetired);
    return new EntityTable(model.numberOf(kind), (KindDef) kind, rows);
  }

  /** A tree, or {@link Binder#DROPPED} if the kind of its root was dropped. */
  Object tree(Struct saved) {
    treesToMigrate += trees == null ? 0 : 1;
    Migrations.LoadedTree known = trees == null ? null : trees.get(saved.whole("hash"));
    if (known != null) {
      return known.tree();
    }
    List<EntityTable> itsRetired = new ArrayList<>(0);
    Population members = population(saved.struct("population"), false, itsRetired::add, List.of());
    PackedTree tree =
        PackedTree.withRoot(
            saved.whole("root"), members, saved.whole("takenInTick"), saved.whole("hash"));
    if (tree == null) {
      return Binder.DROPPED;
    }
    if (trees != null) {
      trees.put(tree.hash, new Migrations.LoadedTree(tree, itsRetired));
    } else if (!itsRetired.isEmpty() || upgrades.hasMigrations()) {
      throw new MismatchException(
          "its journal holds %s, which no migration can reach there; start and close the earlier version of the model once"
              .formatted(tree));
    }
    return tree;
  }
}
