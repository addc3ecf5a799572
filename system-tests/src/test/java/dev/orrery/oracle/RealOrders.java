package dev.orrery.oracle;

import dev.orrery.Command;
import dev.orrery.Commands;
import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Outcome;
import dev.orrery.World;
import java.util.ArrayList;
import java.util.List;

/** The program's commands, as Orrery's. Each is a value, so it brings its scenario along. */
final class RealOrders {
  /** What they have in common. */
  interface Wrapper {
    Order order();
  }

  record WholeWorld(Scenario scenario, Order order) implements Command<Answer>, Wrapper {
    @Override
    public Answer run(World world) {
      return new Program(scenario)
          .script(new RealCosmos(world, scenario, order.isReadyMade()), order);
    }
  }

  record Visit(Scenario scenario, Order order) implements Command.InDimension<Answer>, Wrapper {
    @Override
    public String dimension() {
      return order.dimension();
    }

    @Override
    public Answer runIn(Dimension dimension) {
      return new Program(scenario).work(new RealDimension(dimension, scenario), null, order);
    }
  }

  record Call(Scenario scenario, Order order) implements Command.OnEntity<Answer>, Wrapper {
    @Override
    public EntityId entity() {
      return new EntityId(order.entity());
    }

    @Override
    public Answer runOn(Dimension dimension, Entity entity) {
      return new Program(scenario)
          .work(new RealDimension(dimension, scenario), new RealEntity(entity), order);
    }
  }

  /** Fails, with the numbers that it drew and the id that it took as its reason. */
  record Probe() implements Command<Void> {
    @Override
    public Void run(World world) {
      List<Long> draws = new ArrayList<>();
      draws.add(world.random("stir").nextLong());
      draws.add(world.setTimer(1, Commands.addTeam("never")).value());
      world.dimensionNames().forEach(name -> draws.add(world.run(new Draw(name))));
      throw new IllegalStateException("only a probe " + draws);
    }
  }

  record Draw(String dimension) implements Command.InDimension<Long> {
    @Override
    public Long runIn(Dimension at) {
      return at.random("stir").nextLong();
    }
  }

  private RealOrders() {}

  static Command<Answer> command(Scenario scenario, Order order) {
    return switch (order.sort()) {
      case SCRIPT -> new WholeWorld(scenario, order);
      case VISIT -> new Visit(scenario, order);
      case CALL -> new Call(scenario, order);
    };
  }

  static String ending(Outcome<?> outcome) {
    return outcome.status()
        + " "
        + (outcome.succeeded() ? outcome.result() : PlannedFailure.within(outcome.reason()));
  }
}
