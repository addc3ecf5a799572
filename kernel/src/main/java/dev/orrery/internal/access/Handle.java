package dev.orrery.internal.access;

import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Kind;
import dev.orrery.TimerId;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.entity.EntityEditor;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Links;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.page.Block;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An entity's row, under a lease.
 *
 * <p>The structural methods are each one short call, which the JIT compiler can inline even in a
 * rare branch of a user's loop. Otherwise that branch would make every turn allocate its handle.
 */
public class Handle extends RowAccess implements Entity {
  Handle(Lease lease, EntityTable table, Block block, double[][] doubles, int index) {
    super(lease, table, block, doubles, index);
  }

  /** The lease, if the entity may be read. */
  public final Lease toRead() {
    checkRead();
    return lease;
  }

  /** The lease, if the entity may be changed. */
  public final Lease toWrite() {
    checkWrite();
    return lease;
  }

  /** Where the entity is, straight after {@link #toRead} or {@link #toWrite}. */
  public final long place() {
    return RowAddress.of(table.number, row());
  }

  /** Its table, likewise. */
  public final EntityTable table() {
    return table;
  }

  /** The pages that hold its fields, likewise. In a parallel loop they may not be the table's. */
  public final Block block() {
    return block;
  }

  /** Its index in those pages, likewise. */
  public final int index() {
    return index;
  }

  @Override
  public EntityId id() {
    return new EntityId(lease.population.idAt(lease.trace(table, row())));
  }

  @Override
  public Kind kind() {
    long place = lease.trace(table, row());
    return RowAddress.table(place) == table.number
        ? table.kind
        : lease.population.tableAt(place).kind;
  }

  @Override
  public boolean isAlive() {
    return !lease.population.isGap(lease.trace(table, row()));
  }

  @Override
  public boolean isLeaving() {
    long place = lease.locate(table, row());
    return lease.population.hasIntent(place)
        || (lease.writer != null && lease.editor(table).isLeaving(place));
  }

  @Override
  public void remove() {
    remove(lease, table, row());
  }

  private static void remove(Lease lease, EntityTable table, int row) {
    lease.editor(table).remove(lease.locate(table, row));
  }

  @Override
  public void changeKind(Kind kind) {
    changeKind(lease, table, row(), kind);
  }

  private static void changeKind(Lease lease, EntityTable table, int row, Kind kind) {
    lease.editor(table).changeKind(lease.locate(table, row), kind);
  }

  @Override
  public void teleportTo(String dimension) {
    teleport(lease, table, row(), dimension);
  }

  private static void teleport(Lease lease, EntityTable table, int row, String dimension) {
    lease.editor(table).teleport(lease.locate(table, row), dimension);
  }

  @Override
  public void attachTo(Entity mount) {
    lease.editor(table).attach(lease.locate(table, row()), lease.placeOf(mount));
  }

  @Override
  public void detach() {
    lease.editor(table).detach(lease.locate(table, row()));
  }

  @Override
  public @Nullable Entity mount() {
    Links links = lease.population.links;
    int mount = links.mountOf(link());
    return mount == 0 ? null : lease.handle(links.placeOf(mount));
  }

  @Override
  public List<Entity> riders() {
    Links links = lease.population.links;
    List<Entity> riders = new ArrayList<>();
    for (int rider = links.firstRider(link()); rider != 0; rider = links.nextRider(rider)) {
      riders.add(lease.handle(links.placeOf(rider)));
    }
    return Collections.unmodifiableList(riders);
  }

  @Override
  public TimerId setTimer(long delayTicks, Record value) {
    EntityEditor editor = lease.editor(table);
    lease.population.model.messageTypes().entityTimerHook(value);
    return editor.setTimer(lease.locate(table, row()), lease.tick(), delayTicks, value);
  }

  private int link() {
    return lease.population.linkAt(lease.locate(table, row()));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Handle handle
        && !(handle instanceof SpawnedHandle)
        && id().equals(handle.id());
  }

  @Override
  public int hashCode() {
    return id().hashCode();
  }

  @Override
  public String toString() {
    return lease.mayRead()
        ? lease.population.describe(lease.trace(table, row()))
        : "a " + table.kind.name() + " of " + Names.quote(lease.dimension());
  }
}
