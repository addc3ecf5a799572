package dev.orrery.internal.zone;

import dev.orrery.Entity;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.access.OutsideHandle;
import dev.orrery.internal.access.References;
import dev.orrery.internal.entity.CellValues;
import dev.orrery.internal.entity.EntityEditor;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.RowAddress;
import org.jspecify.annotations.Nullable;

/**
 * The references and handles of one window.
 *
 * <p>Cells hold the references of the whole, and a zone cannot make a link there. So each reference
 * that it stores is <i>pending</i>: the complement of an address, which is negative. That is an
 * address of the window, unless it has the bit {@link #OUTSIDE}.
 */
final class WindowReferences implements References {
  private static final long OUTSIDE = 1L << 62;

  final Lease lease;

  /** Lets the hook read what all zones share. */
  final Lease toReadWhole;

  private final ZoneWindow window;
  private boolean hasPending;

  /** Starts the zone's lease on this thread. */
  WindowReferences(ZoneWindow window, Lease hook) {
    this.window = window;
    lease = hook.forZone(window.population, window.editor, this);
    toReadWhole = lease.toReadWhole(window.whole);
  }

  @Override
  public @Nullable Entity resolve(long ref) {
    if (ref >= 0) {
      return handleOf(window.whole.links.resolve(ref));
    }
    return (~ref & OUTSIDE) != 0 ? handleOf(~ref ^ OUTSIDE) : ifAlive(~ref);
  }

  @Override
  public long refTo(Entity target) {
    hasPending = true;
    return target instanceof OutsideHandle outside
        ? ~(outside.addressIn(lease) | OUTSIDE)
        : ~lease.addressOf(target);
  }

  /** The entity with an id, if it is alive. */
  @Nullable Entity find(long id) {
    long origin = window.whole.find(id);
    if (origin != RowAddress.NOWHERE) {
      return handleOf(origin);
    }
    long address = window.population.find(id);
    return address == RowAddress.NOWHERE ? null : lease.handle(address);
  }

  private @Nullable Entity ifAlive(long address) {
    long now = window.population.follow(address);
    return window.population.isGap(now) ? null : lease.handle(now);
  }

  private @Nullable Entity handleOf(long origin) {
    if (origin == RowAddress.NOWHERE) {
      return null;
    }
    long address = window.find(origin);
    if (address != RowAddress.NOWHERE) {
      return ifAlive(address);
    }
    Lease allowed =
        window.assignment.mayAllRead(origin)
            ? toReadWhole
            : lease.refusing(window.whole, what -> explainAbsence(origin, what));
    return OutsideHandle.of(lease, allowed, origin);
  }

  private String explainAbsence(long origin, String what) {
    lease.checkRead(what);
    return window.explainAbsence(origin, window.whole.describe(origin));
  }

  /** Replaces the pending references in the whole, once that has all rows of the window. */
  void settle(EntityEditor editor) {
    Population own = window.population;
    for (int number = 0; hasPending && number < 2 * own.model.kindCount(); number++) {
      EntityTable table = own.tableNumbered(number);
      if (table != null && !table.kind.refFields().isEmpty()) {
        for (int row = 0; row < table.rows.size(); row++) {
          CellValues.settleRefs(
              window.whole,
              window.editor.log.find(RowAddress.of(number, row)),
              own.mark(),
              ref -> refTo(editor, targetOf(ref)));
        }
      }
    }
  }

  /** An earlier zone of the colour may have removed a target that was out of this one's reach. */
  private long refTo(EntityEditor editor, long target) {
    return window.whole.isGap(target) ? 0 : editor.refTo(target);
  }

  private long targetOf(long pending) {
    return (~pending & OUTSIDE) != 0
        ? window.whole.follow(~pending ^ OUTSIDE)
        : window.editor.log.find(~pending);
  }
}
