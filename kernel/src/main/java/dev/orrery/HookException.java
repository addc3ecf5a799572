package dev.orrery;

import dev.orrery.internal.base.Names;

/** A hook threw, and that stopped the simulation. What it threw is the cause. */
public final class HookException extends SimulationException {
  private static final long serialVersionUID = 1;

  private final String dimension;
  private final long tick;
  private final String hook;

  /** Creates the exception, with a message that names the dimension, tick, hook and cause. */
  public HookException(String dimension, long tick, String hook, Throwable cause) {
    super(Names.hook(hook, dimension) + " failed in tick " + tick + ": " + cause, cause);
    this.dimension = dimension;
    this.tick = tick;
    this.hook = hook;
  }

  /** The name of the dimension that failed. */
  public String dimension() {
    return dimension;
  }

  /** The tick in which the hook failed. */
  public long tick() {
    return tick;
  }

  /** The hook that threw, such as {@code onTick "move"} or {@code onMessage(Ping)}. */
  public String hook() {
    return hook;
  }
}
