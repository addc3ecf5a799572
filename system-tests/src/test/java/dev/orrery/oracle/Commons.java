package dev.orrery.oracle;

import java.util.List;
import java.util.Map;

/** The shared state, as one hook, command or view of the program sees it on either side. */
interface Commons {
  /** The ways to write a score. */
  enum Op {
    ADD,
    SET,
    MIN,
    MAX,
    RESET
  }

  long tick();

  Holder values();

  List<String> objectives();

  /** Null if the holder has none. */
  Long score(String objective, String holder);

  void write(String objective, Op op, String holder, long operand);

  int size(String objective);

  List<Map.Entry<String, Long>> ranking(String objective, boolean highestFirst, int count);

  int rank(String objective, String holder);

  long total(String objective, String team);

  List<String> teams();

  /** Null if the holder has none. */
  String teamOf(String holder);

  List<String> members(String team);

  /** In the order of a loop. */
  List<Map.Entry<String, Long>> entries(Store store);

  Long get(Store store, String key);

  /** Removes the key for null, and gives the old value. */
  Long put(Store store, String key, Long value);

  /** The root of the tree that is kept in that slot, or null. */
  Thing stowed(String slot);
}
