package dev.orrery.oracle.zones;

import dev.orrery.space.Cell;
import java.util.List;

/** An entity, as the rules see it on either side. Two are equal if they are the same entity. */
interface Body {
  /** Stands in for the id, which rule 60 leaves open. */
  long tag();

  Sort sort();

  long value();

  /** Mixes a number into the value, so that the order of writes shows. */
  void mark(long number);

  long lastPush();

  void setLastPush(long push);

  Body friend();

  void setFriend(Body friend);

  /** Null if it has no position of its own. */
  Cell cell();

  void moveTo(Cell cell);

  void unplace();

  Body mount();

  List<Body> riders();

  void attachTo(Body mount);

  void detach();

  void become(Sort sort);

  void remove();

  void teleportTo(String dimension);

  void setTimer(int delay, long key);
}
