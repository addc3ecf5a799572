package dev.orrery.persistence.internal.journal;

import dev.orrery.internal.host.JournalEntry;
import dev.orrery.persistence.SaveStore;
import dev.orrery.persistence.internal.store.Closeables;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The segments that a run writes, one after another. Only the journal's thread uses it. */
final class SegmentChain {
  private static final Logger LOG = LoggerFactory.getLogger(JournalWriter.class);

  private final SaveStore store;
  private final DurabilityTracker durability;
  private final JournalWriter.Options options;
  private @Nullable Segment segment;
  private boolean isOverLimit;

  SegmentChain(SaveStore store, DurabilityTracker durability, JournalWriter.Options options) {
    this.store = store;
    this.durability = durability;
    this.options = options;
  }

  /** Makes entries durable, unless the chain is broken. */
  void append(List<Object> entries) {
    Segment open = segment;
    if (open == null) {
      return;
    }
    try {
      open.append(entries);
      if (durability.isDurable()) {
        open.acknowledge();
      }
    } catch (Throwable thrown) {
      giveUp(thrown);
    }
    if (!isOverLimit && !entries.isEmpty() && open.size() > options.limitBytes()) {
      isOverLimit = true;
      options.askForSave().accept(true);
    }
  }

  /** Starts the segment of a save, and says whether that has worked. */
  boolean begin(long number, JournalEntry.Began began, long resumes) {
    durability.saveBegan(number);
    isOverLimit = false;
    Segment before = segment;
    try (before) {
      segment = null;
      segment = new Segment(store, number);
      long previous = before == null ? resumes : before.number;
      segment.append(
          List.of(
              Segment.HEADER.of(
                  Segment.VERSION,
                  number,
                  previous,
                  began,
                  before == null,
                  options.restoreSetting())));
      if (before != null) {
        before.append(List.of(Segment.TRAILER.of(number)));
        if (durability.isDurable()) {
          before.acknowledge();
        }
      }
      return true;
    } catch (Throwable thrown) {
      giveUp(thrown);
      return false;
    }
  }

  void giveUp(Throwable cause) {
    if (durability.problem().isEmpty() && durability.isDurable()) {
      LOG.error("the journal in {} has failed, and is off until the next save", store, cause);
    }
    durability.fail("the journal in " + store + " has failed: " + cause);
    end();
  }

  /** Breaks the chain, so that what follows is durable only with the next save. */
  void end() {
    durability.breakChain();
    close();
  }

  void close() {
    Closeables.closeQuietly(segment);
    segment = null;
  }
}
