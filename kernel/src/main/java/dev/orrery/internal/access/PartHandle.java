package dev.orrery.internal.access;

import dev.orrery.Entity;
import dev.orrery.Kind;
import dev.orrery.TimerId;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.page.Block;
import java.util.Objects;

/** An entity that a part of a parallel loop may change. Its block is not the live one. */
class PartHandle extends Handle {
  private static final String ATTACHMENT = "an attachment";

  PartHandle(Lease lease, EntityTable table, Block block, int index) {
    super(lease, table, block, block.doubles, index);
  }

  @Override
  final void checkWrite() {
    checkRead();
  }

  @Override
  public boolean isLeaving() {
    return partOf(lease).isLeaving(place());
  }

  @Override
  public final void remove() {
    partOf(lease).remove(place());
  }

  @Override
  public final void changeKind(Kind kind) {
    partOf(lease).changeKind(place(), kind);
  }

  @Override
  public final void teleportTo(String dimension) {
    partOf(lease).teleport(place(), dimension);
  }

  @Override
  public final void attachTo(Entity mount) {
    throw lease.misuse(ATTACHMENT);
  }

  @Override
  public final void detach() {
    throw lease.misuse(ATTACHMENT);
  }

  @Override
  public final TimerId setTimer(long delayTicks, Record value) {
    throw lease.misuse("a timer");
  }

  private static LoopPart partOf(Lease lease) {
    lease.checkRead("a handle");
    return Objects.requireNonNull(lease.part);
  }
}
