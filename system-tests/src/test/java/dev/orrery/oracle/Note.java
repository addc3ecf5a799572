package dev.orrery.oracle;

/** The record that messages, timers and a value field carry. */
record Note(long number) {
  /** One whose hook takes many steps, and more often than not throws. Only the host sends these. */
  Note asDemanding() {
    return new Note(-1 - number);
  }

  /** Whether a request's hook refuses, where that of a message would fail. */
  boolean isRefusable() {
    return number % 3 != 0;
  }

  boolean isDemanding() {
    return number < 0;
  }
}
