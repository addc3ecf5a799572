package dev.orrery.oracle;

import java.util.List;

/** The sorts of hook. */
enum Hook {
  CREATE,
  START,
  STOP,
  TICK,
  MESSAGE,
  TIMER,
  ENTITY_TIMER,
  ADMIT,
  ARRIVAL,
  RETURN,
  OUTCOME,
  ENTITY_MESSAGE,
  JOB,
  /** What a command does in a dimension. */
  WORK,
  /** It may do what the hook before it may, and fails only in a command. */
  END;

  /** Those whose failure means quarantine, unless the message was the host's. */
  static final List<Hook> FALLIBLE =
      List.of(TICK, MESSAGE, TIMER, ENTITY_TIMER, ADMIT, ARRIVAL, RETURN, OUTCOME, JOB);

  /** Those that a command can set off. */
  static final List<Hook> IN_COMMANDS = List.of(WORK, ADMIT, ARRIVAL, RETURN, CREATE, START, STOP);
}
