package dev.orrery.samples.bench;

import dev.orrery.EntityId;
import dev.orrery.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Asks each entity of {@link HostMessageDuel} to move, ticks, and reads the answers. The baseline
 * sends them plain messages that do the same.
 */
public class HostReplyDuel extends HostMessageDuel {
  @Override
  void ours() {
    List<CompletableFuture<Outcome<Double>>> asked = new ArrayList<>(PLAYERS);
    for (EntityId player : players) {
      asked.add(simulation.ask(player, new Advance(1)));
    }
    simulation.step();
    double expected = (double) simulation.tick();
    check(asked.stream().allMatch(outcome -> outcome.join().result() == expected), "answers");
  }

  @Override
  void baseline() {
    sendToAll();
  }
}
