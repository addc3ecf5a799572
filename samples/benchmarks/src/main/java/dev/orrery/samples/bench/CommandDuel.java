package dev.orrery.samples.bench;

import dev.orrery.Command;
import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import java.util.List;
import java.util.function.Consumer;

/**
 * A tick with 1,000 commands that each move one entity, in a dimension of a million entities
 * against one of just those 1,000. Every second command throws afterwards, and is undone.
 */
@SuppressWarnings("NullAway.Init") // JMH calls open.
public class CommandDuel extends Duel {
  static final int TICKS = 1;
  static final int COMMANDS = 1000;

  private LocalSimulation large;
  private LocalSimulation small;

  record Push(EntityId entity, boolean fails) implements Command.OnEntity<Double> {
    @Override
    public Double runOn(Dimension dimension, Entity mover) {
      double x = mover.add(Movers.X, 1);
      if (fails) {
        throw new IllegalStateException("blocked");
      }
      return x;
    }
  }

  static LocalSimulation pushing(int entities, boolean someFail) {
    Consumer<Dimension> tick =
        dim -> {
          for (long number = 1; number <= COMMANDS; number++) {
            dim.submit(
                new Push(
                    new EntityId(number * (entities / COMMANDS)), someFail && number % 2 == 0));
          }
        };
    return LocalSimulation.start(
        Model.builder()
            .kinds(Movers.MOVER)
            .commands(Push.class)
            .dimension(
                "space",
                d ->
                    d.onCreate(dim -> Movers.spawn(dim, entities))
                        .onTick(tick)
                        .onOutcome((dim, command, outcome) -> {}))
            .build());
  }

  @Override
  public void open() {
    large = pushing(1_000_000, true);
    small = pushing(COMMANDS, true);
  }

  @Override
  void ours() {
    large.step();
  }

  @Override
  void baseline() {
    small.step();
  }

  @Override
  public void close() {
    for (LocalSimulation world : List.of(large, small)) {
      world.close();
      double moved =
          world.snapshot().dimension("space").all(Movers.MOVER).stream()
              .mapToDouble(mover -> mover.get(Movers.X))
              .sum();
      check(moved == world.tick() * (COMMANDS / 2.0), "pushes");
    }
  }
}
