package dev.orrery.oracle;

/**
 * A command of the program.
 *
 * @param key decides its steps, along with the tick
 * @param dimension where a visit works
 * @param entity on which a call works
 */
record Order(Sort sort, long key, String dimension, long entity) {
  /** A script has the whole world. The others are work in one dimension. */
  enum Sort {
    SCRIPT,
    VISIT,
    CALL
  }

  /** A script that upsets the whole crowd, and then fails. */
  static final Order FALSE_ALARM = new Order(Sort.SCRIPT, -1, "", 0);

  /** The work of that script. */
  static final Order UPSET = new Order(Sort.VISIT, -2, "d0", 0);

  /** Work that writes to the whole crowd, and succeeds. */
  static final Order DRILL = new Order(Sort.VISIT, -3, "d0", 0);

  /** Work that is sure to submit a command. */
  static final Order RELAY = new Order(Sort.VISIT, -4, "d0", 0);

  /** Whether a script makes its changes through ready-made commands, where there are such. */
  boolean isReadyMade() {
    return key % 4 == 0;
  }

  static Order script(Dice dice) {
    return new Order(Sort.SCRIPT, dice.below(1_000_000), "", 0);
  }

  static Order visit(Dice dice, String dimension) {
    return new Order(Sort.VISIT, dice.below(1_000_000), dimension, 0);
  }

  static Order call(Dice dice, long entity) {
    return new Order(Sort.CALL, dice.below(1_000_000), "", entity);
  }

  static Order any(Dice dice, String dimension, long entity) {
    return switch (dice.below(6)) {
      case 0 -> visit(dice, dimension);
      case 1 -> call(dice, entity);
      default -> script(dice);
    };
  }
}
