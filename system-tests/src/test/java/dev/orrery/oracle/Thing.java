package dev.orrery.oracle;

import java.util.List;

/** An entity, as the program sees it on either side. */
interface Thing {
  long id();

  Species species();

  Holder fields();

  boolean isAlive();

  boolean isLeaving();

  void remove();

  void changeKind(Species species);

  void teleportTo(String dimension);

  void attachTo(Thing mount);

  void detach();

  Thing mount();

  List<Thing> riders();

  long setTimer(int delay, Note note);
}
