package dev.orrery.internal.outbox;

/** The sorts of code that emit events, by how full an outbox must be to refuse them. */
public enum Emitter {
  /** A command or a message of the host, which fails alone. It is refused at the limit. */
  UNDOABLE(1),
  /** Any other hook of a tick, whose failure is its dimension's. It may fill twice the limit. */
  TICK(2),
  /** A start or stop hook. It is never refused, or no consumer could get at a full outbox. */
  START_OR_STOP(Integer.MAX_VALUE);

  /** The multiple of the limit from which it is refused. */
  final long refusedAt;

  Emitter(long refusedAt) {
    this.refusedAt = refusedAt;
  }
}
