package dev.orrery.internal.shared;

import dev.orrery.internal.score.ScoreChanges;

/** A zone's write to a score, which is made again in its dimension's buffer. */
public record ScoreWrite(String objective, Operation operation, String holder, long number) {
  /** What is done with the number. */
  public enum Operation {
    ADD,
    SET,
    MIN,
    MAX,
    RESET;

    void apply(ScoreChanges changes, String holder, long number) {
      switch (this) {
        case ADD -> changes.add(holder, number);
        case SET -> changes.set(holder, number);
        case MIN -> changes.min(holder, number);
        case MAX -> changes.max(holder, number);
        case RESET -> changes.reset(holder);
      }
    }
  }
}
