package dev.orrery.internal.dimension;

import dev.orrery.internal.model.ZoneSpec;
import dev.orrery.internal.zone.Band;
import dev.orrery.internal.zone.Partition;
import java.util.List;
import java.util.Objects;

/** Runs one band of another node's dimension, on a copy that is no part of this node's shard. */
public final class SpanHelper {
  public final DimensionRunner copy;
  private final Peers peers;
  private final PeerExchange exchange;

  /** Waits for the copy. */
  public SpanHelper(WorldEnvironment world, Peers peers) {
    this.peers = peers;
    Peers.Start start = (Peers.Start) peers.receive(Partition.HOME);
    DimensionState state = start.state().with(start.state().contents().thaw());
    ZoneSpec zones = Objects.requireNonNull(state.type().zones());
    exchange =
        new PeerExchange(peers, new Band(zones, state.contents(), start.plan(), peers.rank()));
    copy = new DimensionRunner(state, world);
    copy.helpThrough(exchange);
  }

  /** Does as the home node says, until that needs no more help. */
  public void serve() {
    while (!exchange.hasEnded()) {
      Peers.Message order = peers.receive(Partition.HOME);
      if (order instanceof Peers.Tick tick) {
        peers.inTick(tick.tick(), () -> tick(tick.tick()));
      } else if (order instanceof Peers.Gather) {
        peers.send(List.of(Partition.HOME), new Peers.Cells(exchange.band().copy()));
      } else if (order instanceof Peers.End) {
        exchange.end();
      } else {
        throw new IllegalStateException("the nodes of a dimension are out of step");
      }
    }
  }

  private void tick(long tick) {
    exchange.beginTick();
    Task.Report report = copy.perform(new Task.Tick(tick, List.of(), List.of(), List.of()), null);
    if (report.failure() != null) {
      throw report.failure().exception();
    }
  }
}
