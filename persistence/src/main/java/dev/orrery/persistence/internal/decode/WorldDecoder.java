package dev.orrery.persistence.internal.decode;

import dev.orrery.Snapshot;
import dev.orrery.Upgrade;
import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.dimension.Directory;
import dev.orrery.internal.dimension.Output;
import dev.orrery.internal.dimension.Output.Answer;
import dev.orrery.internal.migration.Migrations;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.model.ModelDef.HostState;
import dev.orrery.internal.model.TypeDef;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.snapshot.FrozenWorld;
import dev.orrery.internal.snapshot.WorldSnapshot;
import dev.orrery.persistence.internal.encode.Section;
import dev.orrery.persistence.internal.encode.WorldEncoder;
import dev.orrery.persistence.internal.pack.KnownPages;
import dev.orrery.persistence.internal.pack.PackReader;
import dev.orrery.persistence.internal.value.Blob;
import dev.orrery.persistence.internal.value.Struct;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Loads one save for one model. */
public final class WorldDecoder {
  private static final Logger LOG = LoggerFactory.getLogger(WorldDecoder.class);

  private final ModelDef model;
  private final UpgradeMapping upgrades;
  private final StateDecoder decoder;
  private final Map<Long, Migrations.LoadedTree> trees = new LinkedHashMap<>();
  private final Function<Blob, @Nullable Object> indexes;
  private final Map<Section, Blob> sections;

  /** What dimensions there are, by ordinal. */
  public final List<WorldEncoder.Listing> listings;

  /** The pages that it loads as they stand are noted in {@code known}. */
  public WorldDecoder(
      ModelDef model,
      int savedVersion,
      Map<Section, Blob> sections,
      PackReader packs,
      KnownPages known) {
    this.model = model;
    this.sections = sections;
    upgrades = new UpgradeMapping(model.saves().versions(), savedVersion);
    decoder =
        new StateDecoder(
            model, upgrades, new SavedPages(packs, known), upgrades.isCurrent() ? null : trees);
    indexes = blob -> known.readIndex(packs, blob);

    listings = readListings();
  }

  /** The world of a save's sections, after any migrations. */
  public Snapshot decode(long tick, long seed) {
    FrozenWorld loaded = withNoDimensions(tick).with(dimensions(ordinal -> true));
    SavedNamesCheck names = declaredNames(loaded.shared());
    WorldSnapshot snapshot = new WorldSnapshot(loaded, seed);
    if (!upgrades.isCurrent()) {
      try {
        snapshot =
            new Migrations(snapshot, decoder.retired, trees, names::note, LOG)
                .run(upgrades.steps());
      } catch (Migrations.FailedException e) {
        throw new MismatchException(String.valueOf(e.getMessage()), e.getCause());
      }
    }
    requireFit(snapshot.state);
    names.requireAll();
    return snapshot;
  }

  /** All but the dimensions, of a save of the model's own version. */
  public FrozenWorld rest(long tick) {
    FrozenWorld rest = withNoDimensions(tick);
    declaredNames(rest.shared()).requireAll();
    return rest;
  }

  private SavedNamesCheck declaredNames(SharedStore shared) {
    return new SavedNamesCheck(
        model, upgrades, Struct.as(Struct.class, read(Section.WORLD), "world"), listings, shared);
  }

  private FrozenWorld withNoDimensions(long tick) {
    SharedStore shared = decoder.shared(Struct.as(Struct.class, read(Section.SHARED), "shared"));
    Map<Integer, TypeDef> types = new HashMap<>();
    for (WorldEncoder.Listing listing : listings) {
      TypeDef type = typeOf(listing);
      if (type != null) {
        types.put(listing.ordinal(), type);
      }
    }
    Struct world = Struct.as(Struct.class, read(Section.WORLD), "world");
    List<Output.CommandCall> orders =
        bindAll(world.list("orders"), Output.CommandCall.class, "a command that waits")
            .map(order -> awaitedIfHooked(order, types.get(order.from())))
            .toList();
    Map<String, Object> hostStates = hostStates(Struct.as(List.class, read(Section.HOST), "host"));
    return new FrozenWorld(
        tick, new Directory(), Map.of(), shared, orders, world.whole("nextEvent"), hostStates);
  }

  private List<WorldEncoder.Listing> readListings() {
    List<?> listed = Struct.as(List.class, read(Section.DIMENSIONS), "dimensions");
    return listed.stream()
        .map(each -> Struct.as(Struct.class, each, "a dimension"))
        .map(
            each ->
                new WorldEncoder.Listing(
                    each.text("name"),
                    each.count("ordinal"),
                    each.text("type"),
                    each.get("index", Blob.class)))
        .toList();
  }

  /** The dimensions whose ordinals are wanted. */
  public List<FrozenWorld.Part> dimensions(IntPredicate wanted) {
    List<FrozenWorld.Part> parts =
        listings.stream()
            .filter(listing -> wanted.test(listing.ordinal()))
            .flatMap(listing -> Stream.ofNullable(dimension(listing)))
            .toList();
    Set<String> names = new HashSet<>();
    for (FrozenWorld.Part part : parts) {
      if (!names.add(part.state().name())) {
        throw UpgradeMapping.clash("dimensions", part.state().name());
      }
    }
    return parts;
  }

  /** Throws if the model's parameters and spaces no longer allow what was saved. */
  public static void requireFit(FrozenWorld world) {
    Optional<String> misfit = world.misfit();
    if (misfit.isPresent()) {
      throw new MismatchException(
          misfit.get() + "; put that right in the migration of a new version", null);
    }
  }

  private @Nullable Object read(Section section) {
    return indexes.apply(Objects.requireNonNull(sections.get(section)));
  }

  /** Null if the dimension or its type was dropped. */
  private @Nullable TypeDef typeOf(WorldEncoder.Listing listing) {
    String name = upgrades.nameOf(Upgrade.Part.DIMENSION_TYPE, listing.type());
    if (upgrades.nameOf(Upgrade.Part.DIMENSION, listing.name()) == null) {
      return null;
    }
    if (name != null && !model.hasType(name)) {
      throw upgrades.unknown(Upgrade.Part.DIMENSION_TYPE, name, "");
    }
    return name == null ? null : model.type(name);
  }

  /** One dimension, or null if it or its type was dropped. */
  private FrozenWorld.@Nullable Part dimension(WorldEncoder.Listing listing) {
    String name = upgrades.mention(Upgrade.Part.DIMENSION, listing.name());
    TypeDef type = typeOf(listing);
    if (type == null) {
      return null;
    }
    Struct saved = Struct.as(Struct.class, indexes.apply(listing.index()), "a dimension");
    List<Record> inbox =
        bindAll(saved.list("inbox"), Record.class, "a message")
            .filter(message -> isWanted(message, type))
            .toList();
    DimensionState loaded = decoder.dimension(saved, name, listing.ordinal(), type, listing.type());
    loaded.contents().population.timers.stream()
        .filter(timer -> timer.owner() == 0)
        .forEach(timer -> decoder.requireHook(type.onTimer(), "onTimer", timer.value()));
    loaded.contents().jobs.stream()
        .forEach(job -> decoder.requireHook(type.onJob(), "onJob", job.value()));
    return new FrozenWorld.Part(loaded, inbox);
  }

  /** An outcome with no hook is dropped, as it would be in a run. A message must have one. */
  private boolean isWanted(Record message, TypeDef type) {
    if (message instanceof Answer answer) {
      return type.outcomeHook(answer.command()) != null;
    }
    decoder.requireHook(type.onMessage(), "onMessage", message);
    return true;
  }

  private static Output.CommandCall awaitedIfHooked(
      Output.CommandCall order, @Nullable TypeDef asker) {
    return asker == null || asker.outcomeHook(order.command()) != null
        ? order
        : new Output.CommandCall(order.from(), order.command(), false);
  }

  private Map<String, Object> hostStates(List<?> saved) {
    Map<String, Object> states = new LinkedHashMap<>();
    for (Object each : saved) {
      Struct state = Struct.as(Struct.class, each, "a host state");
      String name = upgrades.nameOf(Upgrade.Part.HOST_STATE, state.text("name"));
      if (name != null) {
        HostState declared =
            model.saves().hostStates().stream()
                .filter(own -> own.name().equals(name))
                .findFirst()
                .orElseThrow(() -> upgrades.unknown(Upgrade.Part.HOST_STATE, name, ""));
        Object value =
            decoder.binder.bind(
                state.any("value"),
                new Slot(declared.codec().stored(), Upgrade.Part.HOST_STATE, name, false));
        if (value != null && value != Binder.DROPPED && states.put(name, value) != null) {
          throw UpgradeMapping.clash("host states", name);
        }
      }
    }
    return states;
  }

  private <T> Stream<T> bindAll(List<?> nodes, Class<T> type, String purpose) {
    Slot slot = BuiltInValues.slot(type, purpose);
    return nodes.stream()
        .map(node -> decoder.binder.bind(node, slot))
        .filter(value -> value != Binder.DROPPED)
        .map(value -> Struct.as(type, value, purpose));
  }
}
