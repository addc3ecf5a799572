package dev.orrery;

import java.util.List;

/**
 * The 64-bit scores of one objective, by holder. A holder is any name: a player's, or a counter's.
 *
 * <p>All dimensions may write at once. After the tick their writes are applied one by one, in a
 * fixed order (by phase, then by the dimension's ordinal, then as written), so none is lost. Until
 * then {@link #get} and {@link #has} show a dimension its own writes and no other's, and the other
 * reads show none.
 *
 * <p>A score never wraps around: an addition stops at {@code Long.MAX_VALUE} or {@code
 * Long.MIN_VALUE}.
 */
public interface Scores {
  /** The holder's score, or 0 if it has none. */
  long get(String holder);

  /** Whether the holder has a score. */
  boolean has(String holder);

  /** Adds to a score. A holder with none starts from 0. */
  void add(String holder, long amount);

  /** Sets a score. */
  void set(String holder, long score);

  /** Lowers a holder's score to {@code score}, if that is less or the holder has none. */
  void min(String holder, long score);

  /** Raises a holder's score to {@code score}, if that is more or the holder has none. */
  void max(String holder, long score);

  /** Takes a holder's score away. */
  void reset(String holder);

  /** How many holders have a score. */
  int size();

  /** Up to that many entries, highest first and then by name. It takes one pass over the scores. */
  List<Entry> top(int count);

  /** Up to that many entries, lowest first and then by name. It takes one pass over the scores. */
  List<Entry> bottom(int count);

  /**
   * The holder's rank, where 1 is the highest and equal scores share a rank, or 0 if it has no
   * score. It takes one pass over the scores.
   */
  int rank(String holder);

  /**
   * The sum of the scores of a team's members.
   *
   * @throws IllegalArgumentException if there is no such team
   */
  long teamTotal(String team);

  /** One holder's score. */
  record Entry(String holder, long score) {}
}
