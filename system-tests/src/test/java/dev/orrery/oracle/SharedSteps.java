package dev.orrery.oracle;

import java.util.Arrays;
import java.util.List;

/** Random reads and writes of scores and storages, for hooks and commands alike. */
record SharedSteps(Scenario scenario, Commons commons, Dice dice, Journal journal) {
  static final List<String> FIRST_OBJECTIVES = List.of("o1", "o0");
  static final List<String> OBJECTIVES = List.of("o0", "o1", "o2");
  static final List<String> TEAMS = List.of("t0", "t1", "t2");

  /** Few, so that writers meet. */
  static final List<String> HOLDERS = List.of("k0", "k1", "k2", "k3", "k4");

  private static final List<Commons.Op> OPS = List.of(Commons.Op.values());

  void step(List<Store> stores) {
    String objective = dice.among(OBJECTIVES);
    String key = key();
    switch (dice.below(10)) {
      case 0 -> journal.ask("standings of " + objective, () -> standings(objective, key));
      case 1 -> read(dice.among(stores), key);
      case 2, 3, 4 -> store(dice.among(stores), key);
      default -> {
        for (int i = dice.below(3); i >= 0; i--) {
          score(objective, key);
        }
      }
    }
  }

  private void score(String objective, String holder) {
    Commons.Op op = dice.oneIn(3) ? Commons.Op.ADD : dice.among(OPS);
    long operand = operand();
    // A read might bring a lazy draft up to date, so not every write has one.
    boolean reads = dice.oneIn(2);
    journal.ask(
        op + " " + operand + " for " + holder + " in " + objective,
        () -> {
          commons.write(objective, op, holder, operand);
          return reads ? commons.score(objective, holder) : "unread";
        });
  }

  private long operand() {
    return switch (dice.below(8)) {
      case 0 -> Long.MAX_VALUE - dice.below(3);
      case 1 -> Long.MIN_VALUE + dice.below(3);
      case 2 -> dice.anyLong();
      default -> dice.below(7) - 3;
    };
  }

  private Object standings(String objective, String holder) {
    String team = dice.among(TEAMS);
    return Arrays.asList(
        commons.score(objective, holder),
        commons.size(objective),
        commons.rank(objective, holder),
        commons.ranking(objective, dice.oneIn(2), 1 + dice.below(6)),
        commons.teamOf(holder),
        commons.teams().contains(team) ? commons.total(objective, team) : null);
  }

  private void read(Store store, String key) {
    journal.note(store + " has " + commons.get(store, key));
    if (scenario.hoard() == 0 || dice.oneIn(20)) {
      journal.note(commons.entries(store).hashCode());
    }
    Column column = dice.among(Column.SHARED_DATA);
    journal.note(commons.objectives() + " " + column + " " + commons.values().get(column));
  }

  private void store(Store store, String key) {
    Long value = dice.oneIn(3) ? null : Long.valueOf(dice.below(4));
    journal.ask("put " + key + "=" + value + " in " + store, () -> commons.put(store, key, value));
    if (dice.oneIn(2)) {
      read(store, key);
    }
  }

  private String key() {
    boolean wide = scenario.hoard() > 0 && dice.oneIn(2);
    return wide ? "k" + dice.below(scenario.hoard()) : dice.among(HOLDERS);
  }
}
