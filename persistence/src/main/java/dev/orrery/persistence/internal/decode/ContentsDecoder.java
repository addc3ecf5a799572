package dev.orrery.persistence.internal.decode;

import dev.orrery.Kind;
import dev.orrery.Upgrade;
import dev.orrery.ValueList;
import dev.orrery.internal.base.Ids;
import dev.orrery.internal.base.LongList;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.entity.Contents;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.PopulationTables;
import dev.orrery.internal.entity.StartCounters;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.field.StorageDef;
import dev.orrery.internal.job.AttachmentState;
import dev.orrery.internal.job.JobTable;
import dev.orrery.internal.job.NamedJob;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.layer.LayerCells;
import dev.orrery.internal.layer.LayerSpec;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.model.SharedDef;
import dev.orrery.internal.model.Versions;
import dev.orrery.internal.page.Column;
import dev.orrery.internal.page.PagedTable;
import dev.orrery.internal.score.Scoreboard;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.timer.Timer;
import dev.orrery.internal.value.SavedNames;
import dev.orrery.persistence.internal.pack.KnownPages;
import dev.orrery.persistence.internal.pack.PackReader;
import dev.orrery.persistence.internal.value.MalformedException;
import dev.orrery.persistence.internal.value.Struct;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** Loads what a dimension, a tree or the world itself holds. */
final class ContentsDecoder {
  private static final Slot TEXT = BuiltInValues.slot(String.class, "a name");

  final Binder binder;
  final RetiredFields retired;
  final SavedTrees trees;
  private final ModelDef model;
  private final UpgradeMapping translation;
  final TableDecoder tables;
  private final LayerDecoder layers;

  /** Whose contents they are, and what the model declares for them. */
  record Holder(
      String name,
      int ordinal,
      Versions.Owner owner,
      KindDef variables,
      Collection<StorageDef<?>> storages,
      List<LayerSpec> layers) {}

  ContentsDecoder(ModelDef model, UpgradeMapping translation, PackReader packs, KnownPages known) {
    this.model = model;
    this.translation = translation;
    retired = new RetiredFields(model);
    trees =
        new SavedTrees(translation, (tree, onRetired) -> population(tree, onRetired, List.of()));
    binder =
        new Binder(translation, made -> new BuiltInValues(model, translation, made, trees::load));
    tables = new TableDecoder(translation, binder, packs, known);
    layers = new LayerDecoder(translation, packs, known);
  }

  /** Frozen contents. */
  Contents contents(Struct saved, Holder holder) {
    TableDecoder.Loaded variables =
        tables.load(SavedTable.of(saved.struct("variables")), holder.variables, holder.owner);
    if (variables.rows().size() != 1) {
      throw new MalformedException("has " + variables.rows().size() + " rows of variables");
    }
    if (variables.retired() != null) {
      retired.addVariables(holder.name, variables.retired());
    }
    Contents contents =
        new Contents(
            holder.ordinal,
            population(
                saved.struct("population"),
                retired::addEntities,
                List.of(new EntityTable(Contents.VARIABLES, holder.variables, variables.rows()))),
            holder.variables,
            variables.rows(),
            storages(saved, holder),
            layers(saved, holder));
    contents.spawnCount = saved.whole("spawned");
    contents.timerCount = saved.whole("timersSet");
    Slot job = BuiltInValues.slot(NamedJob.class, "a job");
    contents.jobs =
        new JobTable(
            tables.load(saved.struct("jobs"), JobTable.SCHEMA, column -> job),
            saved.whole("jobsStarted"),
            saved.count("jobsLeftOut"));
    // Format 1 has neither.
    if (saved.shape.parts().contains("attachments")) {
      contents.attachmentStates =
          ValueList.copyOf(
              saved.list("attachments").stream()
                  .map(state -> own(state, AttachmentState.class))
                  .toList());
      Object lastStart = saved.any("lastStart");
      contents.lastStart = lastStart == null ? null : own(lastStart, StartCounters.class);
    }
    binder.forget();
    return contents.freeze();
  }

  private <T> T own(Object plain, Class<T> type) {
    String purpose = type.getSimpleName();
    return Struct.as(type, binder.bind(plain, BuiltInValues.slot(type, purpose)), purpose);
  }

  /** Frozen shared state. */
  SharedStore shared(Struct saved) {
    SharedDef def = model.shared();
    Contents own =
        contents(
            saved.struct("contents"),
            new ContentsDecoder.Holder(
                Names.WORLD,
                Ids.ORDINALS,
                Versions.Owner.SHARED,
                def.values(),
                def.homes().keySet(),
                List.of()));
    Map<String, KeyedRows> objectives = new HashMap<>();
    for (Struct table : saved.structs("objectives")) {
      String name = translation.nameOf(Upgrade.Part.OBJECTIVE, table.text("name"));
      if (name != null && objectives.put(name, numbers(table)) != null) {
        throw new MismatchException(
            "two of its objectives would both become " + Names.quote(name), null);
      }
    }
    Scoreboard board =
        new Scoreboard(
            objectives, numbers(saved.struct("teams")), names(saved.struct("teamByHolder")));
    long[] counts = {saved.whole("nextOrdinal"), saved.whole("draws"), saved.whole("trees")};
    return new SharedStore(own, board, numbers(saved.struct("treesOut")), counts).freeze();
  }

  /** A table of numbers by name. */
  private KeyedRows numbers(Struct table) {
    return KeyedRows.over(tables.load(table, KeyedRows.OF_NUMBERS, column -> TEXT));
  }

  /** A table of names by name. */
  private KeyedRows names(Struct table) {
    return KeyedRows.over(tables.load(table, KeyedRows.OF_VALUES, column -> TEXT));
  }

  /** Throws unless there is a hook for a record that waits. */
  void requireHook(Map<Class<?>, ?> hooks, String occasion, Record value) {
    if (!hooks.containsKey(value.getClass())) {
      throw translation.unknown(
          Upgrade.Part.CLASS, SavedNames.of(value.getClass()), " for an " + occasion + " hook");
    }
  }

  /** Entities on their way between two nodes, which have one version of the model. */
  Population travellers(Struct saved) {
    return population(saved, table -> {}, List.of());
  }

  private Population population(
      Struct saved, Consumer<EntityTable> onRetired, List<EntityTable> variables) {
    Map<Integer, EntityTable> kinds = new HashMap<>();
    LongList deadLinks = new LongList();
    for (Struct each : saved.structs("kinds")) {
      SavedTable table = SavedTable.of(each);
      String name = translation.nameOf(Upgrade.Part.KIND, table.name());
      if (name == null) {
        tables.addLinks(table, deadLinks);
      } else {
        EntityTable loaded = entities(table, name, onRetired);
        if (kinds.put(loaded.number, loaded) != null) {
          throw new MismatchException(
              "two of its kinds would both become " + Names.quote(name), null);
        }
      }
    }
    Slot timer = BuiltInValues.slot(Timer.class, "a timer");
    Population population =
        new PopulationTables(
                List.copyOf(kinds.values()),
                tables.load(saved.struct("links"), PopulationTables.LINKS, column -> TEXT),
                saved.count("firstFreeLink"),
                tables.load(saved.struct("timers"), PopulationTables.TIMERS, column -> timer),
                saved.whole("nextTimerOrder"),
                intents(saved.struct("intents")))
            .assemble(model, deadLinks, variables);
    population.timers.stream()
        .filter(each -> each.owner() != 0)
        .forEach(
            each ->
                requireHook(model.messageTypes().onEntityTimer(), "onEntityTimer", each.value()));
    return population;
  }

  private PagedTable intents(Struct saved) {
    PagedTable rows = tables.load(saved, PopulationTables.INTENTS, column -> TEXT);
    Column destination = PopulationTables.INTENTS.columns().get(1);
    for (int row = 0; !translation.isCurrent() && row < rows.size(); row++) {
      String name = (String) Objects.requireNonNull(rows.getObject(destination, row));
      rows.setObject(destination, row, translation.mention(Upgrade.Part.DIMENSION, name));
    }
    return rows;
  }

  private EntityTable entities(SavedTable saved, String name, Consumer<EntityTable> onRetired) {
    Kind kind =
        model.kinds().stream()
            .filter(own -> own.name().equals(name))
            .findFirst()
            .orElseThrow(() -> translation.unknown(Upgrade.Part.KIND, name, ""));
    TableDecoder.Loaded loaded =
        tables.load(saved, (KindDef) kind, new Versions.Owner(Upgrade.Part.KIND, saved.name()));
    if (loaded.retired() != null) {
      onRetired.accept(loaded.retired());
    }
    return new EntityTable(model.numberOf(kind), (KindDef) kind, loaded.rows());
  }

  private Map<StorageDef<?>, KeyedRows> storages(Struct saved, Holder holder) {
    Map<StorageDef<?>, KeyedRows> storages = new LinkedHashMap<>();
    holder.storages.forEach(storage -> storages.put(storage, KeyedRows.ofValues()));
    for (Struct table : saved.structs("storages")) {
      Versions.Fate fate =
          translation.fateOf(Upgrade.Part.STORAGE, table.text("name"), holder.owner);
      String name = fate.name();
      if (name != null && table.count("rows") > 0) {
        StorageDef<?> storage =
            place(
                Upgrade.Part.STORAGE,
                name,
                holder,
                storages,
                StorageDef::name,
                rows -> rows.size() == 0);
        Slot value = new Slot(storage.codec().stored(), Upgrade.Part.STORAGE, name, fate.widened());
        storages.put(
            storage,
            KeyedRows.over(
                tables.load(
                    table,
                    KeyedRows.OF_VALUES,
                    column -> column.name().equals("key") ? TEXT : value)));
      }
    }
    return storages;
  }

  private Map<LayerSpec, LayerCells> layers(Struct saved, Holder holder) {
    Map<LayerSpec, LayerCells> loaded = new LinkedHashMap<>();
    holder.layers.forEach(spec -> loaded.put(spec, new LayerCells(spec)));
    for (Struct each : saved.structs("layers")) {
      SavedLayer layer = new SavedLayer(each);
      Versions.Fate fate = translation.fateOf(Upgrade.Part.LAYER, layer.spec.name(), holder.owner);
      String name = fate.name();
      if (name != null && !layer.pages.isEmpty()) {
        LayerSpec spec =
            place(
                Upgrade.Part.LAYER,
                name,
                holder,
                loaded,
                LayerSpec::name,
                cells -> cells.cellsInPages() == 0);
        layers.load(layer, Objects.requireNonNull(loaded.get(spec)), fate.widened());
      }
    }
    return loaded;
  }

  /** The declared part of that name, which must be there, and still be empty. */
  private <K, V> K place(
      Upgrade.Part part,
      String name,
      Holder holder,
      Map<K, V> declared,
      Function<K, String> nameOf,
      Predicate<V> isEmpty) {
    Map.Entry<K, V> found =
        declared.entrySet().stream()
            .filter(entry -> nameOf.apply(entry.getKey()).equals(name))
            .findFirst()
            .orElseThrow(() -> translation.unknown(part, holder.variables.name() + "." + name, ""));
    if (!isEmpty.test(found.getValue())) {
      throw new MismatchException("two of its parts would both become " + Names.quote(name), null);
    }
    return found.getKey();
  }
}
