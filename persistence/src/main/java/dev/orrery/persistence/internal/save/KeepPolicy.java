package dev.orrery.persistence.internal.save;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;

/**
 * Which saves stay.
 *
 * @param count how many of the newest stay. Interim saves do not count.
 * @param ages for each, one more save stays that is at least that old, and so does the one that is
 *     next to reach that age
 */
public record KeepPolicy(int count, List<Duration> ages) {
  /** The defaults of {@code orrery.save.keep} and {@code keep-older}. */
  public static final KeepPolicy DEFAULT =
      new KeepPolicy(3, List.of(Duration.ofMinutes(15), Duration.ofHours(3), Duration.ofDays(1)));

  /**
   * Idle runs add files to the journal and never a save, so the files need a limit of their own.
   */
  private static final int MAX_JOURNAL_FILES = 256;

  /** The saves that stay, and the first from which the journal does. */
  record Kept(NavigableSet<Long> saves, long journalFrom) {}

  public KeepPolicy {
    if (count < 1) {
      throw new IllegalArgumentException("at least 1 save must be kept, not " + count);
    }
  }

  /**
   * Picks the saves that stay, from all by number, with their manifests where those can be read.
   */
  Kept apply(NavigableMap<Long, Optional<Manifest>> saves, List<Long> journalFiles) {
    List<Long> counted =
        saves.descendingKeySet().stream().filter(number -> counts(number, saves)).toList();
    NavigableSet<Long> kept = new TreeSet<>(counted.subList(0, Math.min(count, counted.size())));
    saves.descendingKeySet().stream().limit(Math.min(count, 2)).forEach(kept::add);
    long oldestFile =
        journalFiles.size() > MAX_JOURNAL_FILES
            ? journalFiles.get(journalFiles.size() - MAX_JOURNAL_FILES)
            : 0;
    long journalFrom = Objects.requireNonNullElse(kept.ceiling(oldestFile), kept.last());
    List<Manifest> dated =
        counted.stream()
            .flatMap(number -> Objects.requireNonNull(saves.get(number)).stream())
            .toList();
    for (Duration age : ages) {
      // Ages count from the last save that counts, so a world that is left alone loses none.
      Manifest younger = null;
      for (Manifest save : dated) {
        if (Duration.between(save.time(), dated.get(0).time()).compareTo(age) >= 0) {
          kept.add(save.number());
          break;
        }
        younger = save;
      }
      Optional.ofNullable(younger).ifPresent(next -> kept.add(next.number()));
    }
    return new Kept(kept, journalFrom);
  }

  /** An interim save counts too if the next has not grown from it, as after a rewind. */
  private static boolean counts(long number, NavigableMap<Long, Optional<Manifest>> saves) {
    boolean isInterim =
        Objects.requireNonNull(saves.get(number))
            .filter(save -> save.notes().interim())
            .isPresent();
    Map.Entry<Long, Optional<Manifest>> next = saves.higherEntry(number);
    return !isInterim
        || (next != null
            && next.getValue().filter(save -> save.notes().parent() == number).isEmpty());
  }
}
