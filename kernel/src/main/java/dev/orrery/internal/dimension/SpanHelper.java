package dev.orrery.internal.dimension;

import dev.orrery.internal.model.ZoneSpec;
import dev.orrery.internal.zone.Band;
import java.util.List;
import java.util.Objects;

/** Runs one band of another node's dimension, on a copy that is no part of this node's shard. */
public final class SpanHelper {
  private SpanHelper() {}

  /** Does as the home node says, until that needs no more help. */
  public static void serve(WorldEnvironment world, Peers peers) {
    PeerExchange exchange = null;
    DimensionRunner copy = null;
    while (exchange == null || !exchange.hasEnded()) {
      Peers.Message order = peers.receive(Peers.HOME);
      if (order instanceof Peers.Start start) {
        DimensionState state = start.state().with(start.state().contents().thaw());
        ZoneSpec zones = Objects.requireNonNull(state.type().zones());
        exchange =
            new PeerExchange(peers, new Band(zones, state.contents(), start.plan(), peers.rank()));
        copy = new DimensionRunner(state, world);
        copy.helpThrough(exchange);
      } else if (exchange == null || copy == null || order instanceof Peers.End) {
        return;
      } else if (order instanceof Peers.Tick tick) {
        peers.awaitTick(tick.tick());
        exchange.beginTick();
        Task.Report report =
            copy.perform(new Task.Tick(tick.tick(), List.of(), List.of(), List.of()), null);
        if (report.failure() != null) {
          throw report.failure().exception();
        }
      } else {
        peers.send(List.of(Peers.HOME), new Peers.Cells(exchange.band().copy()));
      }
    }
  }
}
