package dev.orrery.samples.bench;

import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Model;
import dev.orrery.Outcome;
import dev.orrery.Request;
import dev.orrery.runtime.Simulation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Sends a message to each of 10,000 entities in four dimensions, ticks, and waits for the outcomes.
 * The baseline is a server's own loop on one thread: a concurrent queue of messages with futures,
 * drained into a hash map of players.
 */
@SuppressWarnings("NullAway.Init") // JMH calls open.
public class HostMessageDuel extends Duel {
  static final int TICKS = 1;
  static final int PLAYERS = 10_000;
  private static final int DIMENSIONS = 4;

  private final Queue<Packet> queue = new ConcurrentLinkedQueue<>();
  private final Map<EntityId, double[]> positions = new HashMap<>();
  Simulation simulation;
  List<EntityId> players;
  private long baselineTicks;

  record Move(double distance) {}

  record Advance(double distance) implements Request<Double> {}

  private record Packet(EntityId player, Move move, CompletableFuture<Boolean> handled) {}

  @Override
  public void open() {
    Model.Builder model =
        Model.builder()
            .kinds(Movers.MOVER)
            .addressable(Movers.MOVER)
            .onEntityMessage(
                Move.class, (dim, player, move) -> player.add(Movers.X, move.distance()))
            .onEntityRequest(
                Advance.class, (dim, player, advance) -> player.add(Movers.X, advance.distance()))
            .dimensionType(
                "realm", d -> d.onCreate(dim -> Movers.spawn(dim, PLAYERS / DIMENSIONS)));
    IntStream.range(0, DIMENSIONS).forEach(number -> model.dimension("realm-" + number, "realm"));
    simulation = start(model.build(), 2);
    players = new ArrayList<>(everyone().map(Entity::id).toList());
    Collections.shuffle(players, new Random(1));
    players.forEach(player -> positions.put(player, new double[1]));
  }

  @Override
  void ours() {
    sendToAll();
  }

  final void sendToAll() {
    List<CompletableFuture<Outcome<Void>>> sent = new ArrayList<>(PLAYERS);
    for (EntityId player : players) {
      sent.add(simulation.send(player, new Move(1)));
    }
    simulation.step();
    check(sent.stream().allMatch(outcome -> outcome.join().succeeded()), "outcomes");
  }

  @Override
  void baseline() {
    List<CompletableFuture<Boolean>> sent = new ArrayList<>(PLAYERS);
    for (EntityId player : players) {
      Packet packet = new Packet(player, new Move(1), new CompletableFuture<>());
      queue.add(packet);
      sent.add(packet.handled);
    }
    for (Packet packet = queue.poll(); packet != null; packet = queue.poll()) {
      Objects.requireNonNull(positions.get(packet.player))[0] += packet.move.distance();
      packet.handled.complete(true);
    }
    check(sent.stream().allMatch(CompletableFuture::join), "futures");
    baselineTicks++;
  }

  @Override
  public void close() {
    simulation.close();
    check(
        everyone().allMatch(player -> player.get(Movers.X) == (double) simulation.tick()), "moves");
    check(
        positions.values().stream().allMatch(position -> position[0] == (double) baselineTicks),
        "packets");
  }

  private Stream<Entity> everyone() {
    return simulation.snapshot().dimensions().stream()
        .flatMap(dimension -> dimension.all(Movers.MOVER).stream());
  }
}
