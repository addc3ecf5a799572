package dev.orrery.cluster.internal.leader;

import dev.orrery.Model;
import dev.orrery.Snapshot;
import dev.orrery.cluster.internal.protocol.RunMetadata;
import dev.orrery.cluster.internal.protocol.ToNode;
import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.cluster.internal.transport.NodeContext;
import dev.orrery.internal.dimension.WorldEnvironment;
import dev.orrery.internal.page.Paging;
import dev.orrery.internal.shard.Shards;
import dev.orrery.internal.snapshot.WorldSnapshot;
import dev.orrery.internal.world.WorldState;
import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.SaveStore;
import dev.orrery.persistence.internal.save.Catalog;
import dev.orrery.persistence.internal.save.LoadedSave;
import dev.orrery.persistence.internal.save.SaveCapture;
import dev.orrery.persistence.internal.save.SaveWriter;
import dev.orrery.persistence.internal.store.Epoch;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.internal.save.OpenedWorld;
import dev.orrery.runtime.internal.thread.Threads;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Makes a term's world: it has the nodes create, load, adopt or keep its dimensions. */
final class ClusterWorldFactory implements OpenedWorld.Site {
  private final Term term;
  private final NodeContext context;
  private final Nodes nodes;
  private final RecoveredRun past;
  private final Optional<Epoch> epoch;
  private final ClusterSaves saves;
  private boolean goesOn;
  private long resumed;

  ClusterWorldFactory(Term term, RecoveredRun past) {
    this.term = term;
    this.past = past;
    context = term.context;
    nodes = term.nodes;
    saves = new ClusterSaves(term);
    epoch = context.settings().folder.map(this::claimEpoch);
  }

  /** The world to go on with, and its saves. */
  OpenedWorld open(Settings settings) {
    ToNode.Handover handover = past.handover;
    Snapshot snapshot = context.snapshot();
    OpenedWorld opened;
    if (handover != null) {
      opened =
          OpenedWorld.of(
              context.model(),
              () -> inherit(handover, OpenedWorld.optionsOf(context.model(), settings, this)),
              settings,
              this);
    } else {
      opened =
          snapshot == null
              ? OpenedWorld.of(context.model(), settings, this)
              : OpenedWorld.of(snapshot, settings, this);
    }
    if (goesOn) {
      opened.world().recoverInto(past);
    }
    return opened;
  }

  @Override
  public Threads threads() {
    return context.threads();
  }

  @Override
  public Shards shards(WorldEnvironment world) {
    nodes.callAll(node -> new ToNode.Open(world.seed(), past.inherits(node), resumed));
    return term.connect(world);
  }

  @Override
  public SaveStore storeOf(SaveStore named) {
    return epoch.orElseThrow().store();
  }

  /** With no save of its own yet, a run starts again from where it first did. */
  @Override
  public Optional<Long> saveToResume(Catalog catalog) {
    Optional<RunMetadata.SavePoint> save =
        past.handover == null ? catalog.newest().flatMap(past::savePoint) : Optional.empty();
    save.ifPresent(
        own -> {
          goesOn = true;
          resumed = own.number();
          past.resumeAt(own);
          term.history.startFrom(own.traffic());
        });
    return save.map(RunMetadata.SavePoint::number);
  }

  /** Loads all but the dimensions, which each node loads for itself. */
  @Override
  public LoadedSave load(SaveWriter writer, long number, Model model, @Nullable Paging paging) {
    return LoadedSave.load(writer.catalog, number, model, ordinal -> false, paging);
  }

  @Override
  public WorldState restore(LoadedSave save, WorldState.Options options) {
    if (save.leftOut.isEmpty()) {
      return WorldState.restore(save.snapshot, options);
    }
    SortedMap<Integer, String> names = new TreeMap<>();
    save.leftOut.forEach(listing -> names.put(listing.ordinal(), listing.name()));
    WorldState world = WorldState.withNoDimensions((WorldSnapshot) save.snapshot, options);
    ((RemoteShards) world.shards())
        .place(names, ordinals -> new ToShard.Load(save.manifest.number(), ordinals))
        .forEach(world::register);
    return world;
  }

  @Override
  public SaveCapture capture(WorldState world) {
    return saves.capture(world);
  }

  private WorldState inherit(ToNode.Handover handover, WorldState.Options options) {
    goesOn = true;
    term.history.startFrom(Objects.requireNonNull(past.status).figures().traffic());
    for (int node : nodes.present()) {
      for (int ordinal : past.inherits(node) ? past.states.get(node).held() : new int[0]) {
        nodes.placement.put(ordinal, node);
      }
    }
    WorldState world = WorldState.withNoDimensions(handover.rest().unpack(), options);
    world.register(handover.entries());
    return world;
  }

  /** Every node has promised to heed no earlier term, so any later leader claims a later epoch. */
  private Epoch claimEpoch(Path folder) {
    try {
      return Epoch.claim(folder, nodes.channel.term, past.metadata == null);
    } catch (IOException e) {
      throw new SaveException(
          "the cluster cannot take over the save folder " + folder + ": " + e, e);
    }
  }
}
