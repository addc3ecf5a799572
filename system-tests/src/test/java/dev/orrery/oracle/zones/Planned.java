package dev.orrery.oracle.zones;

/** What the rules throw on purpose. */
final class Planned extends IllegalStateException {
  private static final long serialVersionUID = 1;

  Planned(long digest) {
    super("planned " + digest);
  }
}
