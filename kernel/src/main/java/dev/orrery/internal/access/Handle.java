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
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The user's {@link Entity}: a row, and the lease under which it may be used.
 *
 * <p>Each structural method is one short call, which the JIT compiler can inline even in a rare
 * branch of a user's loop. Otherwise that branch would make every iteration allocate its handle.
 */
public class Handle extends RowAccess implements Entity {
  Handle(Lease lease, EntityTable table, Block block, double[][] doubles, int index) {
    super(lease, table, block, doubles, index);
  }

  private Handle(Lease lease, EntityTable table, Block block, int index, int gapsSeen) {
    super(lease, table, block, block.doubles, index, gapsSeen);
  }

  /** A handle to a row that may be a gap. It ignores any undo log. */
  public static Handle of(Lease lease, EntityTable table, Block block, int index) {
    return new Handle(
        lease, table, block, index, table.isGap(block, index) ? -1 : table.gapCount());
  }

  /** Throws unless this thread may read the entity now, and returns the lease. */
  public final Lease toRead() {
    checkRead();
    return lease;
  }

  /** Throws unless this thread may change the entity now, and returns the lease. */
  public final Lease toWrite() {
    checkWrite();
    return lease;
  }

  /** The entity's {@link RowAddress}. Call {@link #toRead} or {@link #toWrite} first. */
  public final long address() {
    return RowAddress.of(table.number, row());
  }

  /** The entity's table. Call {@link #toRead} or {@link #toWrite} first. */
  public final EntityTable table() {
    return table;
  }

  /**
   * The block that holds the entity's fields, which in a parallel loop may be a private copy. Call
   * {@link #toRead} or {@link #toWrite} first.
   */
  public final Block block() {
    return block;
  }

  /** The entity's index in its {@link #block}. Call {@link #toRead} or {@link #toWrite} first. */
  public final int index() {
    return index;
  }

  @Override
  public EntityId id() {
    return new EntityId(lease.population.idAt(lease.trace(table, row())));
  }

  @Override
  public Kind kind() {
    return isCurrent() ? table.kind : lease.population.tableAt(lease.trace(table, row())).kind;
  }

  @Override
  public boolean isAlive() {
    return !lease.population.isGap(lease.trace(table, row()));
  }

  @Override
  public boolean isInReach() {
    lease.trace(table, row());
    return true;
  }

  @Override
  public boolean isLeaving() {
    long address = lease.locate(table, row());
    return lease.population.hasIntent(address)
        || (lease.writer != null && lease.editor(table).isLeaving(address));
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
    lease.editor(table).attach(lease.locate(table, row()), lease.addressOf(mount));
  }

  @Override
  public void detach() {
    lease.editor(table).detach(lease.locate(table, row()));
  }

  @Override
  public @Nullable Entity mount() {
    Links links = lease.population.links;
    int mount = links.mountOf(link());
    return mount == 0 ? null : lease.handle(links.addressOf(mount));
  }

  @Override
  public List<Entity> riders() {
    Links links = lease.population.links;
    List<Entity> riders = new ArrayList<>();
    for (int rider = links.firstRider(link()); rider != 0; rider = links.nextRider(rider)) {
      riders.add(lease.handle(links.addressOf(rider)));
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
    long address = lease.locate(table, row());
    if (lease.population.window != null) {
      lease.population.window.loadTree(address);
    }
    return lease.population.linkAt(address);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Handle handle
        && !(handle instanceof PartHandle.Spawned)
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

  /**
   * A handle under an undo log, which saves its row before it writes. It is a subclass so that the
   * handles of a tick have no such branch.
   */
  static final class Logged extends Handle {
    Logged(Lease lease, EntityTable table, Block block, int index, int gapsSeen) {
      super(lease, table, block, index, gapsSeen);
    }

    static Entity of(Entity plain) {
      Handle handle = (Handle) plain;
      return new Logged(handle.lease, handle.table, handle.block, handle.index, handle.gapsSeen);
    }

    static Iterator<Entity> each(Iterator<Entity> plain) {
      return new Iterator<>() {
        @Override
        public boolean hasNext() {
          return plain.hasNext();
        }

        @Override
        public Entity next() {
          return of(plain.next());
        }
      };
    }

    @Override
    void checkWrite() {
      super.checkWrite();
      table.rows.remember(row());
    }
  }
}
