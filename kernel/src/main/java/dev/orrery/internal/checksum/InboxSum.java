package dev.orrery.internal.checksum;

import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.digest.ValueDigest;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.tick.DimensionEntry;
import dev.orrery.internal.tick.DimensionRegistry;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/**
 * A sum with a term for each inbox in which messages wait. It looks at no empty inbox, and reads
 * each message once.
 */
final class InboxSum {
  private final DimensionRegistry registry;
  private final SharedStore shared;
  private final ValueDigest values;

  /** The inboxes that may have messages. Each of the others joins with its next message. */
  private Map<DimensionEntry, Term> open = new HashMap<>();

  /** Ordinals are given out in order, so those from here on are of new dimensions. */
  private int nextOrdinal;

  private static final class Term {
    final DimensionEntry entry;
    long inboxRewrites = -1;
    int messagesRead;
    long hash;

    Term(DimensionEntry entry) {
      this.entry = entry;
    }
  }

  InboxSum(DimensionRegistry registry, SharedStore shared, ValueDigest values) {
    this.registry = registry;
    this.shared = shared;
    this.values = values;
    nextOrdinal = (int) shared.peek(SharedStore.Counter.ORDINALS);
    registry.entries().forEach(this::open);
  }

  long value() {
    for (; nextOrdinal < shared.peek(SharedStore.Counter.ORDINALS); nextOrdinal++) {
      DimensionEntry added = registry.find(nextOrdinal);
      if (added != null) {
        open(added);
      }
    }
    Collection<Term> terms = open.values();
    open = new HashMap<>();
    long sum = 0;
    for (Term term : terms) {
      DimensionEntry entry = term.entry;
      if (entry.inboxSize() == 0) {
        entry.onNextMessage(() -> open(entry));
      } else if (registry.find(entry.ordinal) == entry) {
        open.put(entry, term);
        sum += hashOf(term);
      }
    }
    return sum;
  }

  private void open(DimensionEntry entry) {
    open.put(entry, new Term(entry));
  }

  private long hashOf(Term term) {
    DimensionEntry entry = term.entry;
    if (term.inboxRewrites != entry.inboxRewrites()) {
      term.inboxRewrites = entry.inboxRewrites();
      term.messagesRead = 0;
      term.hash = new Hasher().add(entry.ordinal).value();
    }
    for (; term.messagesRead < entry.inboxSize(); term.messagesRead++) {
      long message = values.of(entry.messageAt(term.messagesRead));
      term.hash = Hasher.after(term.hash).add(message).value();
    }
    return term.hash;
  }
}
