package dev.orrery.oracle;

import java.util.List;

/** The whole world, as a command of the program sees it on either side. */
interface Cosmos {
  /** What becomes of the residents of a dimension that is removed. */
  enum Eviction {
    NONE,
    DISCARD,
    MOVE
  }

  Commons commons();

  Answer run(Order order);

  /** Null if it failed, and was undone alone. */
  Answer attempt(Order order);

  List<String> dimensionNames();

  /** The creation value picks the type: null for the plain one. */
  void addDimension(String name, Note creation);

  void removeDimension(String name, Eviction eviction, String destination);

  boolean isQuarantined(String dimension);

  boolean resume(String dimension);

  /** Null if it is not in the world. */
  String locate(long id);

  /** Why it came back, or null. */
  String teleport(long id, String destination);

  /** Keeps the tree in a slot of a shared storage, in place of any other. */
  void takeOut(long id, String slot);

  /** The tree stays in its slot, so that it can be tried again. */
  void putBack(String slot, String dimension);

  void addObjective(String name);

  void removeObjective(String name);

  void addTeam(String name);

  void removeTeam(String name);

  void joinTeam(String team, String holder);

  boolean leaveTeam(String holder);

  /** Repeats unless the period is 0. The id is each side's own, so it is not to be compared. */
  long setTimer(int delay, int period, Order order);

  boolean cancelTimer(long id);

  void send(String dimension, Note note);

  void emit(Note note);

  /** As {@link Realm#stir}. */
  void stir();
}
