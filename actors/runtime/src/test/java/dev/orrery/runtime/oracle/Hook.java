package dev.orrery.runtime.oracle;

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
  RETURN;

  /** Those whose failure means quarantine. */
  static final List<Hook> FALLIBLE =
      List.of(TICK, MESSAGE, TIMER, ENTITY_TIMER, ADMIT, ARRIVAL, RETURN);
}
