package dev.orrery.internal.entity;

/** How many ids one dimension has given out. */
public final class IdCounters {
  public long entities;
  public long timers;

  public IdCounters(long entities, long timers) {
    this.entities = entities;
    this.timers = timers;
  }
}
