package dev.orrery.internal.shard;

/** How many entities have left, arrived and come back. */
public record TeleportCounts(long departed, long arrived, long returned) {
  public static final TeleportCounts NONE = new TeleportCounts(0, 0, 0);

  public TeleportCounts plus(TeleportCounts more) {
    return new TeleportCounts(
        departed + more.departed, arrived + more.arrived, returned + more.returned);
  }
}
