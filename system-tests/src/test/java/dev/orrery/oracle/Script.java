package dev.orrery.oracle;

import java.util.ArrayList;
import java.util.List;

/** The random steps of one command that has the whole world. */
final class Script {
  static final List<String> SLOTS = List.of("s0", "s1", "s2");

  private final Scenario scenario;
  private final Cosmos cosmos;
  private final Holder shared;
  private final Dice dice;
  private final Journal journal;
  private final boolean readyMade;

  /** The entities that it has come across, which may have moved or gone since. */
  private final List<Long> known = new ArrayList<>();

  Script(Scenario scenario, Cosmos cosmos, Order order) {
    this.scenario = scenario;
    this.cosmos = cosmos;
    readyMade = order.isReadyMade();
    shared = cosmos.commons().values();
    dice = new Dice(scenario.seed(), cosmos.commons().tick(), order.key());
    journal = new Journal(shared, cosmos.commons().tick());
    journal.note(order + " among " + cosmos.dimensionNames());
  }

  Answer run() {
    Object nested = shared.get(Column.COMMANDED);
    shared.set(Column.COMMANDED, true);
    boolean catches = !readyMade && dice.oneIn(3);
    boolean throwsAtLast = dice.oneIn(3);
    for (int i = 1 + dice.below(throwsAtLast ? 16 : 8); i > 0; i--) {
      try {
        step();
      } catch (RuntimeException e) {
        if (!catches) {
          throw e;
        }
        return carryOn(nested);
      }
    }
    if (throwsAtLast) {
      throw new PlannedFailure(journal);
    }
    shared.set(Column.COMMANDED, nested);
    return new Answer(0, journal.digest());
  }

  PlannedFailure failAfter(Order order) {
    work(order);
    return new PlannedFailure(journal);
  }

  /** Acts as if nothing had happened, which must not save a command whose hook or work threw. */
  private Answer carryOn(Object nested) {
    try {
      shared.set(Column.COMMANDED, nested);
      step();
      return new Answer(0, journal.digest());
    } catch (RuntimeException e) {
      // A command that is bound to fail may be refused anything.
      return new Answer(0, 0);
    }
  }

  private void step() {
    switch (dice.below(32)) {
      case 0, 1, 2, 3, 4 -> work(Order.visit(dice, dimension()));
      case 5 -> work(Order.call(dice, entity()));
      case 6, 7, 8 -> teleport();
      case 9, 10 -> takeOut();
      case 11, 12 -> putBack();
      case 13, 14 -> addDimension();
      case 15, 16 -> removeDimension(dimension(), dice.among(List.of(Cosmos.Eviction.values())));
      case 17, 29 -> resume();
      case 18, 19, 30 -> changeScoreboard();
      case 20, 21 -> new SharedSteps(scenario, cosmos.commons(), dice, journal).step(Store.SHARED);
      case 22, 23 -> new Writes(dice, journal::note).write(shared, Column.SHARED_DATA, () -> null);
      case 24 -> setTimer();
      case 25, 26 -> {
        String dimension = dimension();
        attempt("send to " + dimension, () -> cosmos.send(dimension, dice.note()));
      }
      case 27 -> {
        cosmos.emit(dice.note());
        cosmos.stir();
      }
      case 28 -> locate(entity());
      default -> {
        if (dice.oneIn(2)) {
          journal.note(cosmos.run(Order.script(dice)));
        } else {
          journal.note("attempt " + cosmos.attempt(Order.script(dice)));
        }
      }
    }
  }

  private void work(Order order) {
    journal.ask(
        order.toString(),
        () -> {
          Answer answer = cosmos.run(order);
          known.add(answer.entity());
          return answer;
        });
  }

  private void teleport() {
    long id = entity();
    String destination = dimension();
    journal.ask("teleport " + id + " to " + destination, () -> cosmos.teleport(id, destination));
    locate(id);
  }

  private void takeOut() {
    long id = entity();
    String slot = dice.among(SLOTS);
    attempt("take out " + id + " to " + slot, () -> cosmos.takeOut(id, slot));
    locate(id);
  }

  private void putBack() {
    String slot = dice.among(SLOTS);
    Thing root = cosmos.commons().stowed(slot);
    if (root != null) {
      String dimension = dice.among(cosmos.dimensionNames());
      known.add(root.id());
      attempt("put " + slot + " in " + dimension, () -> cosmos.putBack(slot, dimension));
      locate(root.id());
    }
  }

  private void addDimension() {
    String name = dice.among(scenario.names());
    Note creation = dice.oneIn(2) ? dice.note() : null;
    attempt("add " + name + " " + creation, () -> cosmos.addDimension(name, creation));
    // Only one that has not ticked is likely to be empty.
    if (dice.oneIn(3)) {
      removeDimension(name, Cosmos.Eviction.NONE);
    }
  }

  private void removeDimension(String name, Cosmos.Eviction eviction) {
    String destination = dimension();

    // A crowd that moves costs the oracle a pass for each member.
    boolean spared = scenario.crowd() > 0 && name.equals("d0") && !dice.oneIn(4);
    if (cosmos.dimensionNames().size() > 1 && !spared) {
      attempt(
          "remove " + name + " " + eviction + " " + destination,
          () -> cosmos.removeDimension(name, eviction, destination));
      if (dice.oneIn(3)) {
        attempt("add again", () -> cosmos.addDimension(name, null));
      }
    }
  }

  private void resume() {
    for (String name : cosmos.dimensionNames()) {
      journal.note(name + " " + cosmos.isQuarantined(name));
      if (!dice.oneIn(3)) {
        journal.note("resume " + cosmos.resume(name));
      }
    }
  }

  private void changeScoreboard() {
    String objective = dice.among(SharedSteps.OBJECTIVES);
    String team = dice.among(SharedSteps.TEAMS);
    String holder = dice.among(SharedSteps.HOLDERS);
    switch (dice.below(14)) {
      case 0, 1 -> attempt("add " + objective, () -> cosmos.addObjective(objective));
      case 2 -> attempt("remove " + objective, () -> cosmos.removeObjective(objective));
      case 3, 6, 7 -> attempt("remove " + team, () -> cosmos.removeTeam(team));
      case 4 -> journal.note(holder + " leaves " + cosmos.leaveTeam(holder));
      case 5 -> attempt(holder + " joins " + team, () -> cosmos.joinTeam(team, holder));
      default -> {
        attempt("add " + team, () -> cosmos.addTeam(team));
        cosmos.joinTeam(team, holder);
        cosmos.joinTeam(team, dice.among(SharedSteps.HOLDERS));
      }
    }
  }

  /** A repeating timer takes the place of the last, or they would pile up. */
  private void setTimer() {
    int period = dice.oneIn(3) ? 1 + dice.below(4) : 0;
    Column memory = period == 0 ? Column.TIMER : Column.REPEATER;
    if (period > 0 || dice.oneIn(3)) {
      journal.note("cancel " + memory + " " + cosmos.cancelTimer((long) shared.get(memory)));
    }
    Order order = Order.any(dice, dimension(), entity());
    shared.set(memory, cosmos.setTimer(1 + dice.below(4), period, order));
  }

  /** A ready-made command that is refused fails the whole script, so there is no going on. */
  private void attempt(String what, Runnable call) {
    if (readyMade) {
      call.run();
      journal.note(what);
    } else {
      journal.attempt(what, call);
    }
  }

  private void locate(long id) {
    journal.note(id + " is in " + cosmos.locate(id));
  }

  private long entity() {
    if (dice.oneIn(4)) {
      return dice.id(scenario, cosmos.commons().tick());
    }
    if (known.isEmpty()) {
      work(Order.visit(dice, dice.among(cosmos.dimensionNames())));
    }
    return known.isEmpty() ? 0 : dice.among(known);
  }

  private String dimension() {
    return dice.among(dice.oneIn(8) ? scenario.names() : cosmos.dimensionNames());
  }
}
