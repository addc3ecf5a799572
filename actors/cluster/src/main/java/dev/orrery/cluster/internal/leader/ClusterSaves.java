package dev.orrery.cluster.internal.leader;

import dev.orrery.cluster.internal.protocol.RunMetadata;
import dev.orrery.cluster.internal.protocol.ToNode;
import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.cluster.internal.protocol.ToShard.Update;
import dev.orrery.cluster.internal.transport.TermChannel;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.shard.Teleports;
import dev.orrery.internal.world.WorldState;
import dev.orrery.persistence.internal.pack.PackWriter;
import dev.orrery.persistence.internal.save.SaveCapture;
import dev.orrery.persistence.internal.save.SaveShare;
import dev.orrery.runtime.internal.thread.Waiting;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;

/**
 * Has the nodes freeze their dimensions for a save, and then write them.
 *
 * <p>Before any is written, every host has the outcome of all input that the save holds. So input
 * that is sent again after a loss is never in the save, only perhaps in its journal. Every host
 * also holds the events that wait for the save, which no replay of its journal would give.
 */
final class ClusterSaves {
  private final Term term;
  private final Nodes nodes;
  private long captures;
  private volatile long published;

  ClusterSaves(Term term) {
    this.term = term;
    nodes = term.nodes;
  }

  /** The world stands only while the order is sent: each node freezes before its next task. */
  SaveCapture capture(WorldState world) {
    world.release();
    long capture = ++captures;

    Map<Integer, List<ToShard.Inbox>> inboxes =
        world.entries().stream()
            .filter(entry -> entry.inboxSize() > 0)
            .map(entry -> new ToShard.Inbox(entry.ordinal, entry.messages()))
            .collect(Collectors.groupingBy(inbox -> nodes.placement.nodeOf(inbox.ordinal())));
    List<Update.Member> writers = new ArrayList<>();
    for (int node : nodes.present()) {
      nodes.tell(node, new ToShard.Freeze(capture, inboxes.getOrDefault(node, List.of())));
      writers.add(nodes.all().get(node));
    }
    return new SaveCapture(world.snapshotOfRest(), new Frozen(capture, writers, world));
  }

  private final class Frozen implements SaveCapture.Others {
    private final long capture;
    private final List<Update.Member> writers;
    private final LongConsumer settleHosts = term.gateway().settlement();
    private final Teleports.Counts traffic;
    private final List<Integer> unstarted;
    private final boolean isFinal;

    Frozen(long capture, List<Update.Member> writers, WorldState world) {
      this.capture = capture;
      this.writers = writers;
      traffic = term.history.trafficOf(world.traffic());
      unstarted =
          world.entries().stream()
              .filter(entry -> !entry.started)
              .map(entry -> entry.ordinal)
              .toList();
      isFinal = world.isClosing() || term.history.wasClosed();
    }

    @Override
    public int count() {
      return writers.size();
    }

    @Override
    public List<SaveShare> write(long number) throws IOException {
      settleHosts.accept(number);
      TermChannel channel = term.channel;
      RunMetadata metadata =
          term.history.withSave(
              term.handle(),
              new RunMetadata.SavePoint(number, channel.term, traffic, unstarted, isFinal));
      // A node that knew nothing of the newest save would take it for that of another run.
      for (Update.Member node : nodes.all()) {
        if (node.isPresent() && !writers.contains(node)) {
          TermChannel.await(channel.ask(node.id(), new ToNode.NoteSave(metadata)));
        }
      }
      List<CompletableFuture<SaveShare>> replies = new ArrayList<>();
      for (Update.Member node : writers) {
        PackWriter.Turn turn = new PackWriter.Turn(replies.size() + 1, writers.size() + 1);
        replies.add(
            channel.ask(
                node.id(), new ToShard.WriteShare(capture, number, turn, published, metadata)));
      }
      // All must have ended before a failed save is cleared away.
      Waiting.forAny(CompletableFuture.allOf(replies.toArray(CompletableFuture<?>[]::new)));
      List<SaveShare> shares = new ArrayList<>();
      for (CompletableFuture<SaveShare> reply : replies) {
        try {
          shares.add(TermChannel.await(reply));
        } catch (RuntimeException e) {
          throw new IOException(
              "on node " + Names.quote(writers.get(shares.size()).name()) + ": " + e.getMessage(),
              e);
        }
      }
      return shares;
    }

    @Override
    public void published(long number) {
      published = number;
      term.history.forgetSavesBefore(number);
    }
  }
}
