package dev.orrery.persistence.internal.decode;

import dev.orrery.CommandException;
import dev.orrery.SimulationException;
import dev.orrery.Snapshot;
import dev.orrery.Upgrade;
import dev.orrery.internal.base.Ids;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.dimension.Answer;
import dev.orrery.internal.dimension.DimensionImage;
import dev.orrery.internal.dimension.Post;
import dev.orrery.internal.entity.Contents;
import dev.orrery.internal.host.Happening;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.model.HostState;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.model.SharedDef;
import dev.orrery.internal.model.TypeDef;
import dev.orrery.internal.model.Versions;
import dev.orrery.internal.score.Scoreboard;
import dev.orrery.internal.shared.Shared;
import dev.orrery.internal.tick.Roster;
import dev.orrery.internal.tick.Seat;
import dev.orrery.internal.view.FrozenWorld;
import dev.orrery.internal.view.WorldSnapshot;
import dev.orrery.internal.world.Offstage;
import dev.orrery.persistence.internal.encode.Section;
import dev.orrery.persistence.internal.encode.Unfolding;
import dev.orrery.persistence.internal.pack.KnownPages;
import dev.orrery.persistence.internal.pack.PackReader;
import dev.orrery.persistence.internal.value.Blob;
import dev.orrery.persistence.internal.value.Struct;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Loads one save for one model. */
public final class WorldDecoder {
  private final ModelDef model;
  private final Translation translation;
  private final ContentsDecoder contents;
  private final Function<Blob, @Nullable Object> indexes;

  /** The pages that it loads as they stand are noted in {@code known}. */
  public WorldDecoder(ModelDef model, int savedVersion, PackReader packs, KnownPages known) {
    this.model = model;
    translation = new Translation(model.saves().versions(), savedVersion);
    contents = new ContentsDecoder(model, translation, packs, known);
    indexes = blob -> known.readIndex(packs, blob);
  }

  /** The world of a save's sections, after any migrations. */
  public Snapshot decode(Map<Section, Blob> sections, long tick, long seed) {
    Function<Section, @Nullable Object> read =
        section -> indexes.apply(Objects.requireNonNull(sections.get(section)));
    Shared shared = shared(Struct.as(Struct.class, read.apply(Section.SHARED), "shared"));
    Map<Integer, FrozenWorld.Part> dimensions = new LinkedHashMap<>();
    Roster roster = new Roster();
    for (Object listing : Struct.as(List.class, read.apply(Section.DIMENSIONS), "dimensions")) {
      FrozenWorld.Part part = dimension(Struct.as(Struct.class, listing, "a dimension"));
      if (part != null) {
        dimensions.put(part.image().contents().ordinal, part);
        roster.add(new Seat(part.image(), part.inbox()));
      }
    }
    Struct world = Struct.as(Struct.class, read.apply(Section.WORLD), "world");
    List<Post.Order> orders =
        bindAll(world.list("orders"), Post.Order.class, "a command that waits")
            .map(order -> heardIfHooked(order, roster))
            .toList();
    Map<String, Object> hostStates =
        hostStates(Struct.as(List.class, read.apply(Section.HOST), "host"));
    return migrate(
        new WorldSnapshot(
            new FrozenWorld(
                tick,
                roster.directory.freeze(),
                dimensions,
                shared,
                orders,
                world.whole("nextEvent"),
                hostStates),
            seed));
  }

  /** An entry of the save's journal. */
  public Happening happening(@Nullable Object plain) {
    if (!translation.isCurrent()
        && !Struct.as(Struct.class, plain, "an entry")
            .shape
            .name()
            .equals(Unfolding.nameOf(Happening.Began.class))) {
      throw new Mismatch(
          "its journal is of an earlier version of the model; start and close that version once, or"
              + " give the journal up with orrery.save.replay = off",
          null);
    }
    Object entry = contents.binder.bind(plain, OwnValues.slot(Happening.class, "the journal"));
    contents.binder.forget();
    return Struct.as(Happening.class, entry, "an entry");
  }

  private Snapshot migrate(Snapshot loaded) {
    Snapshot snapshot = loaded;
    for (Versions.Step step : translation.steps()) {
      for (Upgrade.Migration migration : step.migrations()) {
        String name = "migration to version " + step.version();
        try {
          snapshot = Offstage.edit(snapshot, name, world -> migration.run(world, contents.retired));
        } catch (CommandException | SimulationException e) {
          throw new Mismatch("the " + name + " failed: " + e.getMessage(), e.getCause());
        }
      }
    }
    Optional<String> misfit = ((WorldSnapshot) snapshot).state.misfit();
    if (misfit.isPresent()) {
      throw new Mismatch(misfit.get() + "; put that right in the migration of a new version", null);
    }
    return snapshot;
  }

  private Shared shared(Struct saved) {
    SharedDef def = model.shared();
    Contents own =
        contents.contents(
            saved.struct("contents"),
            new ContentsDecoder.Holder(
                Names.WORLD,
                Ids.ORDINALS,
                Translation.Owner.SHARED,
                def.values(),
                def.homes().keySet(),
                List.of()));
    Map<String, KeyedRows> objectives = new HashMap<>();
    saved
        .structs("objectives")
        .forEach(table -> objectives.put(table.text("name"), contents.numbers(table)));
    Scoreboard board =
        new Scoreboard(
            objectives,
            contents.numbers(saved.struct("teams")),
            contents.names(saved.struct("teamByHolder")));
    long[] counts = {saved.whole("nextOrdinal"), saved.whole("draws"), saved.whole("trees")};
    return new Shared(own, board, contents.numbers(saved.struct("treesOut")), counts).freeze();
  }

  /** One dimension, or null if its type was dropped. */
  private FrozenWorld.@Nullable Part dimension(Struct listing) {
    String name = listing.text("name");
    String typeName = translation.nameOf(Upgrade.Part.DIMENSION_TYPE, listing.text("type"));
    if (typeName == null) {
      return null;
    }
    if (!model.hasType(typeName)) {
      throw translation.unknown(Upgrade.Part.DIMENSION_TYPE, typeName, "");
    }
    TypeDef type = model.type(typeName);
    Struct saved =
        Struct.as(Struct.class, indexes.apply(listing.get("index", Blob.class)), "a dimension");
    List<Record> inbox =
        bindAll(saved.list("inbox"), Record.class, "a message")
            .filter(message -> isWanted(message, type))
            .toList();
    Translation.Owner owner =
        new Translation.Owner(Upgrade.Part.DIMENSION_TYPE, listing.text("type"));
    Contents loaded =
        contents.contents(
            saved.struct("contents"),
            new ContentsDecoder.Holder(
                name,
                listing.count("ordinal"),
                owner,
                type.variables(),
                type.storages(),
                type.layers()));
    loaded.asleep = saved.get("asleep", Boolean.class);
    loaded.population.timers.stream()
        .filter(timer -> timer.owner() == 0)
        .forEach(timer -> contents.requireHook(type.onTimer(), "onTimer", timer.value()));
    loaded.jobs.stream().forEach(job -> contents.requireHook(type.onJob(), "onJob", job.value()));
    return new FrozenWorld.Part(
        new DimensionImage(
            name, type, loaded, saved.any("quarantine") == null ? null : saved.text("quarantine")),
        inbox);
  }

  /** An outcome with no hook is dropped, as it would be in a run. A message must have one. */
  private boolean isWanted(Record message, TypeDef type) {
    if (message instanceof Answer answer) {
      return type.outcomeHook(answer.command()) != null;
    }
    contents.requireHook(type.onMessage(), "onMessage", message);
    return true;
  }

  private static Post.Order heardIfHooked(Post.Order order, Roster roster) {
    Seat seat = roster.find(order.from());
    return seat == null || seat.type.outcomeHook(order.command()) != null
        ? order
        : new Post.Order(order.from(), order.command(), false);
  }

  private Map<String, Object> hostStates(List<?> saved) {
    Map<String, Object> states = new LinkedHashMap<>();
    for (Object each : saved) {
      Struct state = Struct.as(Struct.class, each, "a host state");
      String name = translation.nameOf(Upgrade.Part.HOST_STATE, state.text("name"));
      if (name != null) {
        HostState declared =
            model.saves().hostStates().stream()
                .filter(own -> own.name().equals(name))
                .findFirst()
                .orElseThrow(() -> translation.unknown(Upgrade.Part.HOST_STATE, name, ""));
        Object value =
            contents.binder.bind(
                state.any("value"),
                new Slot(declared.codec().stored(), Upgrade.Part.HOST_STATE, name, false));
        if (value != null && value != Binder.DROPPED && states.put(name, value) != null) {
          throw new Mismatch("two of its host states would both become " + Names.quote(name), null);
        }
      }
    }
    return states;
  }

  private <T> Stream<T> bindAll(List<?> nodes, Class<T> type, String purpose) {
    Slot slot = OwnValues.slot(type, purpose);
    return nodes.stream()
        .map(node -> contents.binder.bind(node, slot))
        .filter(value -> value != Binder.DROPPED)
        .map(value -> Struct.as(type, value, purpose));
  }
}
