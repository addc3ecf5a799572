package dev.orrery.oracle;

import dev.orrery.Command;
import dev.orrery.Commands;
import dev.orrery.EntityId;
import dev.orrery.EntityTree;
import dev.orrery.Outcome;
import dev.orrery.Residents;
import dev.orrery.TimerId;
import dev.orrery.World;
import java.util.List;

/**
 * Orrery's world, behind the program's interface.
 *
 * @param readyMade whether to go through {@link Commands} where that has the same call
 */
record RealCosmos(World world, Scenario scenario, boolean readyMade) implements Cosmos {
  @Override
  public Commons commons() {
    return new RealCommons(world);
  }

  @Override
  public Answer run(Order order) {
    return world.run(RealOrders.command(scenario, order));
  }

  @Override
  public Answer attempt(Order order) {
    Outcome<Answer> outcome = world.attempt(RealOrders.command(scenario, order));
    return outcome.succeeded() ? outcome.result() : null;
  }

  @Override
  public List<String> dimensionNames() {
    return world.dimensionNames();
  }

  @Override
  public void addDimension(String name, Note creation) {
    String type = Program.typeFor(creation);
    if (creation == null) {
      either(Commands.addDimension(name, type), () -> world.addDimension(name, type));
    } else {
      Record charter = new RealModel.Charter(creation);
      either(
          Commands.addDimension(name, type, charter),
          () -> world.addDimension(name, type, charter));
    }
  }

  @Override
  public void removeDimension(String name, Eviction eviction, String destination) {
    Residents residents =
        switch (eviction) {
          case NONE -> Residents.none();
          case DISCARD -> Residents.discard();
          case MOVE -> Residents.moveTo(destination);
        };
    either(Commands.removeDimension(name, residents), () -> world.removeDimension(name, residents));
  }

  @Override
  public boolean isQuarantined(String dimension) {
    return world.isQuarantined(dimension);
  }

  @Override
  public boolean resume(String dimension) {
    return readyMade
        ? world.run(Commands.endQuarantine(dimension))
        : world.endQuarantine(dimension);
  }

  @Override
  public String locate(long id) {
    return world.locate(new EntityId(id)).orElse(null);
  }

  @Override
  public String teleport(long id, String destination) {
    return world.teleport(new EntityId(id), destination).map(RealModel::refusal).orElse(null);
  }

  @Override
  public void takeOut(long id, String slot) {
    EntityId root = new EntityId(id);
    EntityTree tree = readyMade ? world.run(Commands.takeOut(root)) : world.takeOut(root);
    either(
        Commands.put(RealModel.TREES, slot, tree),
        () -> world.storage(RealModel.TREES).put(slot, tree));
  }

  @Override
  public void putBack(String slot, String dimension) {
    EntityTree tree = world.storage(RealModel.TREES).get(slot);
    either(Commands.putBack(tree, dimension), () -> world.putBack(tree, dimension));
  }

  @Override
  public void addObjective(String name) {
    either(Commands.addObjective(name), () -> world.addObjective(name));
  }

  @Override
  public void removeObjective(String name) {
    either(Commands.removeObjective(name), () -> world.removeObjective(name));
  }

  @Override
  public void addTeam(String name) {
    either(Commands.addTeam(name), () -> world.addTeam(name));
  }

  @Override
  public void removeTeam(String name) {
    either(Commands.removeTeam(name), () -> world.removeTeam(name));
  }

  @Override
  public void joinTeam(String team, String holder) {
    either(Commands.joinTeam(team, holder), () -> world.joinTeam(team, holder));
  }

  @Override
  public boolean leaveTeam(String holder) {
    return readyMade ? world.run(Commands.leaveTeam(holder)) : world.leaveTeam(holder);
  }

  @Override
  public long setTimer(int delay, int period, Order order) {
    Command<Answer> command = RealOrders.command(scenario, order);
    return (period == 0
            ? world.setTimer(delay, command)
            : world.setRepeatingTimer(delay, period, command))
        .value();
  }

  @Override
  public boolean cancelTimer(long id) {
    return world.cancelTimer(new TimerId(id));
  }

  @Override
  public void send(String dimension, Note note) {
    world.send(dimension, new RealModel.Mail(note));
  }

  @Override
  public void emit(Note note) {
    world.emit(new RealModel.News(note));
  }

  @Override
  public void stir() {
    commons().values().add(Column.DRAWS, Extras.stir(world));
  }

  private void either(Command<Void> command, Runnable call) {
    if (readyMade) {
      world.run(command);
    } else {
      call.run();
    }
  }
}
