package dev.orrery.runtime;

import java.time.Duration;
import java.util.List;

/**
 * What is holding up a tick: a hook, a command, a due job, or the clock itself, as in the condition
 * of {@link Simulation#runUntil}. Its {@code toString} is the watchdog's report, with the stack.
 */
public interface Stall {
  /** The name of the hook's dimension. It is empty for a command, and for the clock. */
  String dimension();

  /** The tick that is held up. */
  long tick();

  /** The hook, named as in {@link dev.orrery.HookException#hook}, the job, or "the clock". */
  String hook();

  /** How long the tick has taken so far. */
  Duration elapsed();

  /** Where the hook is, innermost call first. It is empty for a job that has no worker yet. */
  List<StackTraceElement> stack();
}
