package dev.orrery.cluster.internal.leader;

import dev.orrery.Model;
import dev.orrery.Parameters;
import dev.orrery.Snapshot;
import dev.orrery.cluster.internal.protocol.Reply;
import dev.orrery.cluster.internal.protocol.RunMetadata;
import dev.orrery.cluster.internal.protocol.SerializedWorld;
import dev.orrery.cluster.internal.protocol.ToNode;
import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.internal.model.DimensionSpec;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.snapshot.WorldSnapshot;
import dev.orrery.internal.tick.DimensionEntry;
import dev.orrery.internal.world.WorldFactory;
import dev.orrery.internal.world.WorldState;
import dev.orrery.persistence.SaveStore;
import dev.orrery.persistence.internal.save.Catalog;
import dev.orrery.persistence.internal.save.LoadedSave;
import dev.orrery.persistence.internal.save.SaveCapture;
import dev.orrery.persistence.internal.save.SaveWriter;
import dev.orrery.persistence.internal.store.Epoch;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.internal.save.OpenedWorld;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/** Makes a term's world: it has the nodes found, load, adopt or keep its dimensions. */
final class ClusterWorldFactory implements OpenedWorld.Site {
  private final Nodes nodes;
  private final FarDimensions dimensions;
  private final RecoveredRun past;
  private final RunHistory history;
  private final Optional<Epoch> epoch;
  private final Function<WorldState, SaveCapture> capture;
  private boolean goesOn;

  ClusterWorldFactory(
      Nodes nodes,
      FarDimensions dimensions,
      RecoveredRun past,
      RunHistory history,
      Optional<Epoch> epoch,
      Function<WorldState, SaveCapture> capture) {
    this.nodes = nodes;
    this.dimensions = dimensions;
    this.past = past;
    this.history = history;
    this.epoch = epoch;
    this.capture = capture;
  }

  /** The world to go on with, and its saves. */
  OpenedWorld open(NodeContext premises, Settings settings) {
    ToNode.Handover handover = past.handover;
    Snapshot snapshot = premises.snapshot();
    OpenedWorld opening;
    if (handover != null) {
      opening =
          OpenedWorld.of(
              premises.model(),
              () -> inherit(handover, OpenedWorld.optionsOf(settings)),
              settings,
              this);
    } else {
      opening =
          snapshot == null
              ? OpenedWorld.of(premises.model(), settings, this)
              : OpenedWorld.of(snapshot, settings, this);
    }
    if (goesOn) {
      opening.world().startup.goOnWith(past);
    }
    return opening;
  }

  @Override
  public SaveStore storeOf(SaveStore named) {
    return epoch.orElseThrow().store();
  }

  /** With no save of its own yet, a run starts again from where it first did. */
  @Override
  public Optional<Long> saveToResume(Catalog catalog) {
    Optional<RunMetadata.SavePoint> save =
        past.handover == null ? catalog.newest().flatMap(past::milestone) : Optional.empty();
    save.ifPresent(
        own -> {
          goesOn = true;
          past.resumeAt(own);
          history.startFrom(own.traffic());
        });
    return save.map(RunMetadata.SavePoint::number);
  }

  @Override
  public WorldState create(
      Model model, long seed, Parameters parameters, WorldState.Options options) {
    ModelDef def = (ModelDef) model;
    SharedStore shared = new SharedStore(def);
    shared.set(parameters);
    List<DimensionEntry.Info> entries = new ArrayList<>();
    for (DimensionSpec spec : def.dimensions()) {
      entries.add(DimensionEntry.Info.fresh(entries.size(), spec));
    }
    openNodes(seed);
    hand(namesOf(entries), ToShard.Found::new);
    WorldSnapshot rest =
        new SerializedWorld(0, seed, shared.freeze(), List.of(), 0, List.of()).snapshot();
    return WorldFactory.spread(rest, entries, true, dimensions, options);
  }

  @Override
  public WorldState restore(Snapshot snapshot, WorldState.Options options) {
    WorldSnapshot whole = (WorldSnapshot) snapshot;
    List<DimensionEntry.Info> entries =
        whole.state.dimensions().values().stream()
            .map(part -> new DimensionEntry(part.image(), part.inbox()).card())
            .toList();
    openNodes(snapshot.seed());
    hand(
        namesOf(entries),
        ordinals ->
            new ToShard.Adopt(Arrays.stream(ordinals).mapToObj(whole.state::image).toList()));
    return WorldFactory.spread(whole, entries, false, dimensions, options);
  }

  @Override
  public LoadedSave load(SaveWriter writer, long number, Model model) {
    return LoadedSave.load(writer.catalog, number, model, ordinal -> false);
  }

  @Override
  public WorldState restore(LoadedSave restored, WorldState.Options options) {
    if (restored.leftOut.isEmpty()) {
      return restore(restored.snapshot, options);
    }
    SortedMap<Integer, String> names = new TreeMap<>();
    restored.leftOut.forEach(listing -> names.put(listing.ordinal(), listing.name()));
    openNodes(restored.snapshot.seed());
    List<DimensionEntry.Info> entries =
        hand(names, ordinals -> new ToShard.Load(restored.manifest.number(), ordinals)).stream()
            .flatMap(reply -> ((Reply.Loaded) reply).entries().stream())
            .sorted(Comparator.comparingInt(DimensionEntry.Info::ordinal))
            .toList();
    return WorldFactory.spread(
        (WorldSnapshot) restored.snapshot, entries, false, dimensions, options);
  }

  @Override
  public SaveCapture capture(WorldState world) {
    return capture.apply(world);
  }

  private WorldState inherit(ToNode.Handover handover, WorldState.Options options) {
    goesOn = true;
    history.startFrom(Objects.requireNonNull(past.status).figures().traffic());
    for (int node : nodes.present()) {
      for (int ordinal : past.inherits(node) ? past.rolls.get(node).held() : new int[0]) {
        nodes.placement.put(ordinal, node);
      }
    }
    openNodes(handover.rest().seed());
    return WorldFactory.spread(
        handover.rest().snapshot(), handover.entries(), false, dimensions, options);
  }

  private void openNodes(long seed) {
    nodes.askEach(nodes.present(), node -> new ToNode.Open(node, seed, past.inherits(node)));
  }

  /** Places dimensions, and has each node get its own. */
  private List<Reply> hand(SortedMap<Integer, String> names, Function<int[], ToShard> order) {
    Map<Integer, int[]> byNode = nodes.placement.spread(names);
    return nodes.askEach(
        byNode.keySet(), node -> order.apply(Objects.requireNonNull(byNode.get(node))));
  }

  private static SortedMap<Integer, String> namesOf(List<DimensionEntry.Info> entries) {
    SortedMap<Integer, String> names = new TreeMap<>();
    entries.forEach(entry -> names.put(entry.ordinal(), entry.name()));
    return names;
  }
}
