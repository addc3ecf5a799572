package dev.orrery.cluster.internal.lead;

import dev.orrery.cluster.internal.net.Channel;
import dev.orrery.cluster.internal.protocol.Lore;
import dev.orrery.cluster.internal.protocol.Reply;
import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.cluster.internal.protocol.Update;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.tick.Traffic;
import dev.orrery.internal.world.WorldState;
import dev.orrery.persistence.internal.pack.PackWriter;
import dev.orrery.persistence.internal.save.Capture;
import dev.orrery.persistence.internal.save.Share;
import dev.orrery.runtime.internal.host.Window;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Has the nodes freeze their dimensions for a save, and then write them.
 *
 * <p>Before any is written, every host has been told the outcome of all input that the save holds.
 * So input that is sent again after a loss is never in the save, only perhaps in its journal.
 */
final class FarSaves {
  private final Nodes nodes;
  private final FarDimensions dimensions;
  private final Channel channel;
  private final Chronicle chronicle;
  private final Supplier<Window> window;
  private final Runnable settleHosts;
  private long captures;
  private volatile long published;

  FarSaves(
      Nodes nodes,
      FarDimensions dimensions,
      Channel channel,
      Chronicle chronicle,
      Supplier<Window> window,
      Runnable settleHosts) {
    this.nodes = nodes;
    this.dimensions = dimensions;
    this.channel = channel;
    this.chronicle = chronicle;
    this.window = window;
    this.settleHosts = settleHosts;
  }

  /** The world stands only while the order is sent: each node freezes before its next task. */
  Capture capture(WorldState world) {
    world.release();
    long capture = ++captures;
    Map<Integer, List<ToShard.Inbox>> inboxes =
        dimensions.seats().stream()
            .filter(seat -> seat.inboxSize() > 0)
            .map(seat -> new ToShard.Inbox(seat.ordinal, seat.messages()))
            .collect(Collectors.groupingBy(inbox -> nodes.placement.nodeOf(inbox.ordinal())));
    List<Update.Colleague> writers = new ArrayList<>();
    for (int node : nodes.present()) {
      nodes.tell(node, new ToShard.Freeze(capture, inboxes.getOrDefault(node, List.of())));
      writers.add(nodes.all().get(node));
    }
    Traffic traffic = chronicle.trafficOf(world.traffic());
    List<Integer> unstarted =
        dimensions.seats().stream()
            .filter(seat -> !seat.started)
            .map(seat -> seat.ordinal)
            .toList();
    boolean isFinal = dimensions.isClosing() || chronicle.wasClosed();
    return new Capture(
        world.snapshotOfRest(),
        new Frozen(
            capture,
            writers,
            number -> new Lore.Milestone(number, channel.term, traffic, unstarted, isFinal)));
  }

  private final class Frozen implements Capture.Others {
    private final long capture;
    private final List<Update.Colleague> writers;
    private final LongFunction<Lore.Milestone> milestone;

    Frozen(long capture, List<Update.Colleague> writers, LongFunction<Lore.Milestone> milestone) {
      this.capture = capture;
      this.writers = writers;
      this.milestone = milestone;
    }

    @Override
    public int count() {
      return writers.size();
    }

    @Override
    public List<Share> write(long number) throws IOException {
      settleHosts.run();
      Lore lore = chronicle.withSave(window.get(), milestone.apply(number));
      List<CompletableFuture<Reply>> replies = new ArrayList<>();
      for (Update.Colleague node : writers) {
        PackWriter.Turn turn = new PackWriter.Turn(replies.size() + 1, writers.size() + 1);
        replies.add(
            channel.ask(
                node.door(), new ToShard.WriteShare(capture, number, turn, published, lore)));
      }
      // All must have ended before a failed save is cleared away.
      CompletableFuture.allOf(replies.toArray(CompletableFuture<?>[]::new))
          .handle((done, thrown) -> true)
          .join();
      List<Share> shares = new ArrayList<>();
      for (CompletableFuture<Reply> reply : replies) {
        try {
          shares.add(((Reply.Written) Channel.await(reply)).share());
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
      chronicle.forgetSavesBefore(number);
    }
  }
}
