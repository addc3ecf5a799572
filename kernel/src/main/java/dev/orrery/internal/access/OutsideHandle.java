package dev.orrery.internal.access;

import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Kind;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Reach;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.page.Block;
import dev.orrery.internal.page.PagedTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A zone's handle to an entity that is not in its window. It always tells the id and the kind. Its
 * own lease says whether the fields may be read, and they may never be written.
 */
public final class OutsideHandle extends Handle {
  private final Lease zone;

  private OutsideHandle(Lease zone, Lease whole, EntityTable table, Block block, int row) {
    super(whole, table, block, block.doubles, PagedTable.indexOf(row));
    this.zone = zone;
  }

  /** A handle to the entity at an address of the whole dimension. */
  public static Entity of(Lease zone, Lease whole, long address) {
    EntityTable table = whole.population.tableAt(address);
    int row = RowAddress.row(address);
    return new OutsideHandle(zone, whole, table, table.rows.blockOf(row), row);
  }

  /** Its address in the whole dimension. It throws unless it is a handle of that zone's lease. */
  public long addressIn(Lease user) {
    long address = addressInWhole();
    if (user != zone) {
      throw new IllegalArgumentException(this + " belongs to another hook; store its id instead");
    }
    return address;
  }

  private long addressInWhole() {
    zone.checkRead("a " + table.kind.name() + " handle");
    return address();
  }

  @Override
  public EntityId id() {
    return new EntityId(lease.population.idAt(addressInWhole()));
  }

  @Override
  public Kind kind() {
    return lease.population.tableAt(addressInWhole()).kind;
  }

  @Override
  public boolean isAlive() {
    return !lease.population.isGap(addressInWhole());
  }

  @Override
  public boolean isInReach() {
    addressInWhole();
    return lease.mayRead();
  }

  @Override
  public @Nullable Entity mount() {
    throw attachmentsRefused();
  }

  @Override
  public List<Entity> riders() {
    throw attachmentsRefused();
  }

  private IllegalStateException attachmentsRefused() {
    checkRead();
    return Reach.refusal("follow the attachments of " + this + ", which has no position");
  }

  @Override
  public String toString() {
    return zone.mayRead() ? lease.population.describe(address()) : super.toString();
  }
}
