package dev.orrery.samples.bench.wide;

import dev.orrery.Command;
import dev.orrery.Field;
import dev.orrery.LocalSimulation;
import dev.orrery.MapField;
import dev.orrery.Model;
import dev.orrery.World;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** The host submits one command for each key of a shared map, and steps. */
@SuppressWarnings("FutureReturnValueIgnored") // The results show that they ran.
final class MapCommands implements Workload {
  private static final MapField<Integer, Long> STOCK =
      Field.ofMap("stock", Integer.class, Long.class);

  private final int keys;
  private final Map<Integer, Long> stock = new LinkedHashMap<>();
  private final QueuedWork queue = new QueuedWork();
  private final LocalSimulation world =
      LocalSimulation.start(
          Model.builder().shared(STOCK).commands(Deliver.class).dimension("shop", d -> {}).build());

  record Deliver(int item) implements Command<Long> {
    @Override
    public Long run(World world) {
      return world.shared().get(STOCK).merge(item, 1L, Long::sum);
    }
  }

  MapCommands(int keys) {
    this.keys = keys;
  }

  @Override
  public void ours() {
    IntStream.range(0, keys).forEach(item -> world.submit(new Deliver(item)));
    world.step();
  }

  @Override
  public void plain() {
    IntStream.range(0, keys).forEach(item -> queue.submit(() -> stock.merge(item, 1L, Long::sum)));
    queue.runAll();
  }

  @Override
  public double ourResult() {
    return world.read(view -> sumOf(view.shared().get(STOCK)));
  }

  @Override
  public double plainResult() {
    return sumOf(stock);
  }

  private static double sumOf(Map<Integer, Long> counts) {
    return counts.values().stream().mapToDouble(Long::doubleValue).sum();
  }

  @Override
  public void close() {
    world.close();
  }
}
