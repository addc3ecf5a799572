package dev.orrery.internal.tick;

/** How many entities have left, arrived and come back. */
public record Traffic(long departed, long arrived, long returned) {
  public static final Traffic NONE = new Traffic(0, 0, 0);

  public Traffic plus(Traffic more) {
    return new Traffic(departed + more.departed, arrived + more.arrived, returned + more.returned);
  }
}
