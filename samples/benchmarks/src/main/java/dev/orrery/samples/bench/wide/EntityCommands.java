package dev.orrery.samples.bench.wide;

import dev.orrery.Command;
import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.Kind;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.WorldView;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The host submits a command for each entity, and steps. Each dimension has ten, which have come
 * from the dimension before it.
 */
@SuppressWarnings("FutureReturnValueIgnored") // The results show that they ran.
final class EntityCommands implements Workload {
  private static final int EACH = 10;
  private static final IntField COINS = Field.ofInt("coins");
  private static final Kind PLAYER = Kind.of("player", COINS);

  private final Map<EntityId, int[]> coins = new HashMap<>();
  private final QueuedWork queue = new QueuedWork();
  private final List<EntityId> players;
  private final LocalSimulation world;

  record Pay(EntityId entity) implements Command.OnEntity<Integer> {
    @Override
    public Integer runOn(Dimension dimension, Entity player) {
      return player.add(COINS, 1);
    }
  }

  EntityCommands(int dimensions) {
    Model.Builder model =
        Model.builder()
            .kinds(PLAYER)
            .commands(Pay.class)
            .dimensionType("room", d -> d.onCreate(dim -> populate(dim, dimensions)));
    IntStream.range(0, dimensions).forEach(i -> model.dimension(Integer.toString(i), "room"));
    world = LocalSimulation.start(model.build());
    world.step();
    players = world.read(view -> everyone(view).map(Entity::id).toList());
    players.forEach(player -> coins.put(player, new int[1]));
  }

  private static void populate(Dimension dim, int dimensions) {
    String next = Integer.toString((Integer.parseInt(dim.name()) + 1) % dimensions);
    IntStream.range(0, EACH).forEach(i -> dim.spawn(PLAYER).teleportTo(next));
  }

  private static Stream<Entity> everyone(WorldView view) {
    return view.dimensions().stream().flatMap(dim -> dim.all(PLAYER).stream());
  }

  @Override
  public void ours() {
    players.forEach(player -> world.submit(new Pay(player)));
    world.step();
  }

  @Override
  public void plain() {
    players.forEach(player -> queue.submit(() -> Objects.requireNonNull(coins.get(player))[0]++));
    queue.runAll();
  }

  @Override
  public double ourResult() {
    return world.read(view -> everyone(view).mapToInt(player -> player.get(COINS)).sum());
  }

  @Override
  public double plainResult() {
    return coins.values().stream().mapToInt(own -> own[0]).sum();
  }

  @Override
  public void close() {
    world.close();
  }
}
