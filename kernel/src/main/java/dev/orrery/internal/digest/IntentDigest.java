package dev.orrery.internal.digest;

import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.base.LongMap;
import dev.orrery.internal.entity.Intents;
import dev.orrery.internal.entity.Links;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.page.ChangedRows;
import dev.orrery.internal.page.PagedTable;
import org.jspecify.annotations.Nullable;

/**
 * The hash of the intents of the living, in order. It reads them all again only if one has died.
 */
final class IntentDigest {
  private final Population population;
  private PagedTable rows;
  private ChangedRows changed;

  /** The reference to each traveller that is in the hash, by its link. */
  private @Nullable LongMap counted;

  private int rowsRead;
  private long hash;

  IntentDigest(Population population) {
    this.population = population;
    rows = population.intents.rows();
    changed = rows.watch(ChangedRows.Reader.CHECKSUM, population.changes::raise);
  }

  void linkChanged(int link) {
    long ref = counted == null ? LongMap.ABSENT : counted.get(link);
    if (ref != LongMap.ABSENT && population.links.resolve(ref) == RowAddress.NOWHERE) {
      restart();
    }
  }

  long value() {
    Intents intents = population.intents;
    if (rows != intents.rows()) {
      rows = intents.rows();
      changed = rows.watch(ChangedRows.Reader.CHECKSUM, population.changes::raise);
      restart();
    }
    changed.drain(this::rowChanged);
    for (; rowsRead < intents.rows().size(); rowsRead++) {
      long ref = intents.travellerAt(rowsRead);
      long id = population.idBehind(ref);
      if (id != 0) {
        hash = Hasher.after(hash).add(id).add(intents.destinationAt(rowsRead)).value();
        counted = counted == null ? new LongMap() : counted;
        counted.put(Links.linkOf(ref), ref);
      }
    }
    return hash;
  }

  private void rowChanged(int row) {
    if (row < rowsRead) {
      restart();
    }
  }

  private void restart() {
    counted = null;
    rowsRead = 0;
    hash = 0;
  }
}
