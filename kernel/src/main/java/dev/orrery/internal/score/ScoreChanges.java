package dev.orrery.internal.score;

import dev.orrery.internal.base.LongList;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.page.PagedTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.PrimitiveIterator;
import org.jspecify.annotations.Nullable;

/**
 * What a run of writes does to each holder of one objective. Additions of one sign are kept as
 * their sum, and anything else as a {@link ScoreUpdate}, so a boundary makes one update for each
 * holder.
 *
 * <p>Most ticks write to the holders that the last one did. So this is used again, with the rows
 * that their scores were found in, and an addition then hashes once and allocates nothing.
 */
public final class ScoreChanges {
  private static final byte UNWRITTEN = 0;
  private static final byte SUM = 1;
  private static final byte UPDATE = 2;

  private final HolderTable holders;

  // These are by the holder's number.
  private byte[] forms;
  private long[] sums;
  private @Nullable ScoreUpdate[] updates;
  private int[] rowGuesses;

  public ScoreChanges(int expectedHolders) {
    int capacity = Math.max(2, expectedHolders);
    holders = new HolderTable(capacity);
    forms = new byte[capacity];
    sums = new long[capacity];
    updates = new ScoreUpdate[capacity];
    rowGuesses = new int[capacity];
  }

  /**
   * Changes as a value: the holders of sums and of other updates, and the numbers of each in turn.
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  public record Packed(List<String> summed, long[] sums, List<String> updated, long[] updates) {
    public ScoreChanges unpack() {
      ScoreChanges changes = new ScoreChanges(summed.size() + updated.size());
      for (int i = 0; i < sums.length; i++) {
        changes.add(summed.get(i), sums[i]);
      }
      PrimitiveIterator.OfLong words = Arrays.stream(updates).iterator();
      for (String holder : updated) {
        int number = changes.numberOf(holder);
        changes.forms[number] = UPDATE;
        changes.updates[number] = ScoreUpdate.unpack(words);
      }
      return changes;
    }
  }

  public Packed pack() {
    List<String> summed = new ArrayList<>();
    List<String> updated = new ArrayList<>();
    LongList amounts = new LongList();
    LongList words = new LongList();
    for (int number = 0; number < holders.size(); number++) {
      if (forms[number] == SUM) {
        summed.add(holders.name(number));
        amounts.add(sums[number]);
      } else if (forms[number] == UPDATE) {
        updated.add(holders.name(number));
        updateOf(number).pack(words);
      }
    }
    return new Packed(summed, amounts.toArray(), updated, words.toArray());
  }

  /** Empty changes, once these have been applied: this object, unless much of it went unused. */
  public ScoreChanges recycle() {
    int written = 0;
    for (int number = 0; number < holders.size(); number++) {
      written += forms[number] == UNWRITTEN ? 0 : 1;
    }
    if (written < holders.size() - holders.size() / 4) {
      return new ScoreChanges(written + written / 8);
    }
    Arrays.fill(forms, UNWRITTEN);
    return this;
  }

  /** Logs how to put what is written for a holder back as it is now. */
  public void save(String holder, UndoLog undo) {
    int number = numberOf(holder);
    byte form = forms[number];
    long sum = sums[number];
    ScoreUpdate update = form == UPDATE ? updateOf(number).copy() : null;
    undo.onRollback(
        () -> {
          forms[number] = form;
          sums[number] = sum;
          updates[number] = update;
        });
  }

  public void add(String holder, long amount) {
    int number = numberOf(holder);
    if (forms[number] == UNWRITTEN) {
      forms[number] = SUM;
      sums[number] = amount;
      return;
    }
    long sum = sums[number] + amount;
    if (forms[number] == SUM && ((sums[number] ^ amount) | (sum ^ amount)) >= 0) {
      sums[number] = sum;
    } else {
      updateOf(number).add(amount);
    }
  }

  public void min(String holder, long score) {
    updateOf(numberOf(holder)).min(score);
  }

  public void max(String holder, long score) {
    updateOf(numberOf(holder)).max(score);
  }

  public void set(String holder, long score) {
    updateOf(numberOf(holder)).set(score);
  }

  public void reset(String holder) {
    updateOf(numberOf(holder)).reset();
  }

  /** What these changes make of one holder's score, where null means none. */
  public @Nullable Long applyTo(String holder, @Nullable Long score) {
    int number = holders.find(holder);
    return number < 0 || forms[number] == UNWRITTEN ? score : result(number, score);
  }

  /** Applies every change. The cost follows their number, and not that of the scores. */
  public void applyTo(KeyedRows scores, @Nullable UndoLog undo) {
    for (int number = 0; number < holders.size(); number++) {
      if (forms[number] != UNWRITTEN) {
        apply(number, scores, undo);
      }
    }
  }

  private void apply(int number, KeyedRows scores, @Nullable UndoLog undo) {
    String holder = holders.name(number);
    long[] page = undo == null ? pageOf(number, holder, scores) : null;
    int index = PagedTable.indexOf(rowGuesses[number]);
    if (page != null && forms[number] == SUM) {
      page[index] = ScoreUpdate.sum(page[index], sums[number]);
      return;
    }
    Long score = result(number, page == null ? (Long) scores.get(holder) : (Long) page[index]);
    if (page != null && score != null) {
      page[index] = score;
    } else {
      scores.put(holder, score, undo);
    }
  }

  /** The page of a holder's score, if it has one. The guess at its row is then right. */
  private long @Nullable [] pageOf(int number, String holder, KeyedRows scores) {
    long[] page = scores.numberPageAt(rowGuesses[number], holder);
    if (page != null) {
      return page;
    }
    rowGuesses[number] = scores.find(holder);
    return scores.numberPageAt(rowGuesses[number], holder);
  }

  private @Nullable Long result(int number, @Nullable Long score) {
    if (forms[number] == UPDATE) {
      return updateOf(number).applyTo(score);
    }
    return ScoreUpdate.sum(score == null ? 0 : score, sums[number]);
  }

  private ScoreUpdate updateOf(int number) {
    if (forms[number] != UPDATE) {
      ScoreUpdate update = new ScoreUpdate();
      if (forms[number] == SUM) {
        update.add(sums[number]);
      }
      updates[number] = update;
      forms[number] = UPDATE;
    }
    return Objects.requireNonNull(updates[number]);
  }

  private int numberOf(String holder) {
    int number = holders.find(Objects.requireNonNull(holder, "the holder is null"));
    return number >= 0 ? number : newHolder(holder);
  }

  private int newHolder(String holder) {
    Names.check("score holder", holder);
    int size = holders.size();
    if (size == forms.length) {
      sums = Arrays.copyOf(sums, 2 * size);
      updates = Arrays.copyOf(updates, 2 * size);
      rowGuesses = Arrays.copyOf(rowGuesses, 2 * size);
      // Last, since it says that all have grown.
      forms = Arrays.copyOf(forms, 2 * size);
    }
    rowGuesses[size] = KeyedRows.ABSENT;
    return holders.add(holder);
  }
}
