package dev.orrery.internal.codec;

import dev.orrery.Upgrade;
import dev.orrery.internal.codec.SaveDecoder.MismatchException;
import dev.orrery.internal.codec.SaveEncoder.Listing;
import dev.orrery.internal.codec.SaveEncoder.Section;
import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.dimension.Directory;
import dev.orrery.internal.dimension.Output;
import dev.orrery.internal.dimension.Output.Answer;
import dev.orrery.internal.format.Blob;
import dev.orrery.internal.format.Struct;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.model.ModelDef.HostState;
import dev.orrery.internal.model.TypeDef;
import dev.orrery.internal.page.Paging;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.snapshot.FrozenWorld;
import dev.orrery.internal.snapshot.WorldSnapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Loads one save for one model. */
final class WorldDecoder {

  private final ModelDef model;
  private final UpgradeMapping upgrades;
  private final StateDecoder decoder;
  private final Map<Long, Migrations.LoadedTree> trees = new LinkedHashMap<>();
  private final SaveEncoder nextEncoder = new SaveEncoder();
  private final Map<Section, Blob> sections;

  /** What dimensions there are, by ordinal. */
  private final List<Listing> listings;

  WorldDecoder(
      ModelDef model,
      int savedVersion,
      Map<Section, Blob> sections,
      SaveDecoder.FrameSource frames,
      @Nullable Paging paging) {
    this.model = model;
    this.sections = sections;
    upgrades = new UpgradeMapping(model.saves().versions(), savedVersion);
    PageReader pages = new PageReader(frames, nextEncoder.known);
    decoder = new StateDecoder(model, upgrades, pages, upgrades.isCurrent() ? null : trees);
    decoder.paging = paging;
    listings = readListings();
  }

  /** The world after any migrations. Those may reach any dimension, so they have all loaded. */
  SaveDecoder.Loaded decode(long tick, long seed, IntPredicate wanted) {
    IntPredicate loads = upgrades.isCurrent() ? wanted : ordinal -> true;
    SharedStore shared = decoder.shared(Struct.as(Struct.class, read(Section.SHARED), "shared"));
    Struct world = Struct.as(Struct.class, read(Section.WORLD), "world");
    WorldSnapshot snapshot =
        new WorldSnapshot(withNoDimensions(tick, shared, world).with(dimensions(loads)), seed);
    SavedNamesCheck names = new SavedNamesCheck(model, upgrades, world, listings, shared);
    if (!upgrades.isCurrent()) {
      snapshot =
          new Migrations(snapshot, decoder.retired, trees, names::note).run(upgrades.steps());
    }
    Optional<String> misfit = snapshot.state.misfit();
    if (misfit.isPresent()) {
      throw new MismatchException(
          misfit.get() + "; put that right in the migration of a new version");
    }
    names.requireAll();
    return new SaveDecoder.Loaded(
        snapshot,
        listings.stream().filter(listing -> !loads.test(listing.ordinal())).toList(),
        upgrades.hasMigrations(),
        nextEncoder);
  }

  private FrozenWorld withNoDimensions(long tick, SharedStore shared, Struct world) {
    Map<Integer, TypeDef> types = new HashMap<>();
    for (Listing listing : listings) {
      TypeDef type = typeOf(listing);
      if (type != null) {
        types.put(listing.ordinal(), type);
      }
    }
    List<Output.CommandCall> orders =
        decoder
            .binder
            .bindAll(world.list("orders"), Output.CommandCall.class, "a command that waits")
            .map(order -> awaitedIfHooked(order, types.get(order.from())))
            .toList();
    Map<String, Object> hostStates = hostStates(Struct.as(List.class, read(Section.HOST), "host"));
    return new FrozenWorld(
        tick, new Directory(), Map.of(), shared, orders, world.whole("nextEvent"), hostStates);
  }

  private List<Listing> readListings() {
    List<Listing> all = new ArrayList<>();
    for (Object each : Struct.as(List.class, read(Section.DIMENSIONS), "dimensions")) {
      Struct saved = Struct.as(Struct.class, each, "a dimension");
      all.add(
          new Listing(
              saved.text("name"),
              saved.count("ordinal"),
              saved.text("type"),
              saved.get("index", Blob.class)));
    }
    return all;
  }

  /** The dimensions whose ordinals are wanted. */
  private List<WorldSnapshot.Part> dimensions(IntPredicate wanted) {
    Map<String, WorldSnapshot.Part> byName = new LinkedHashMap<>();
    for (Listing listing : listings) {
      WorldSnapshot.Part part = wanted.test(listing.ordinal()) ? dimension(listing) : null;
      if (part != null && byName.put(part.state().name(), part) != null) {
        throw UpgradeMapping.clash("dimensions", part.state().name());
      }
    }
    return List.copyOf(byName.values());
  }

  private @Nullable Object read(Section section) {
    return decoder.pages.readIndex(Objects.requireNonNull(sections.get(section)));
  }

  /** Null if the dimension or its type was dropped. */
  private @Nullable TypeDef typeOf(Listing listing) {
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
  private WorldSnapshot.@Nullable Part dimension(Listing listing) {
    String name = upgrades.mention(Upgrade.Part.DIMENSION, listing.name());
    TypeDef type = typeOf(listing);
    if (type == null) {
      return null;
    }
    Struct saved = Struct.as(Struct.class, decoder.pages.readIndex(listing.index()), "a dimension");
    List<Record> inbox =
        decoder
            .binder
            .bindAll(saved.list("inbox"), Record.class, "a message")
            .filter(message -> isWanted(message, type))
            .toList();
    DimensionState loaded = decoder.dimension(saved, name, listing.ordinal(), type, listing.type());
    loaded.contents().population.timers.stream()
        .filter(timer -> timer.owner() == 0)
        .forEach(timer -> decoder.requireHook(type.onTimer(), "onTimer", timer.value()));
    loaded.contents().jobs.stream()
        .forEach(job -> decoder.requireHook(type.onJob(), "onJob", job.value()));
    return new WorldSnapshot.Part(loaded, inbox);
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
            upgrades.declared(
                Upgrade.Part.HOST_STATE, name, "", model.saves().hostStates(), HostState::name);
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
}
