package dev.orrery.internal.state;

import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.base.UndoLog;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;

/**
 * The parts of one dimension or of the world, in the order in which they are hashed and saved.
 *
 * <p>The <i>original</i> parts are those that every save has. One that has been <i>added</i> since
 * counts only while it is not empty. So a world that does not use it keeps its hash, its checksum
 * and the bytes of its saves, and a save from before it opens.
 */
public final class StateParts {
  private final StatePart[] parts;

  /** A bit for each part that has been added. */
  private final long added;

  private StateParts(StatePart[] parts, long added) {
    this.parts = parts;
    this.added = added;
  }

  public static StateParts original(List<StatePart> parts) {
    return new StateParts(parts.toArray(StatePart[]::new), 0);
  }

  /** These parts, and then a new sort of state, which must be empty. */
  public StateParts plus(StatePart part) {
    if (!part.isEmpty()) {
      throw new IllegalArgumentException(
          "part " + Names.quote(part.name()) + " must start empty, or it would change every hash");
    }
    return new StateParts(thenOriginal(part).parts, added | 1L << parts.length);
  }

  /** These parts, and then more that every save has. */
  StateParts thenOriginal(StatePart... more) {
    StatePart[] all = Arrays.copyOf(parts, parts.length + more.length);
    System.arraycopy(more, 0, all, parts.length, more.length);
    return new StateParts(all, added);
  }

  private boolean isOriginal(int part) {
    return (added & 1L << part) == 0;
  }

  public List<StatePart> all() {
    return List.of(parts);
  }

  /** The part of that name, which must be there. */
  public <P extends StatePart> P get(String name, Class<P> type) {
    for (StatePart part : parts) {
      if (part.name().equals(name)) {
        return type.cast(part);
      }
    }
    throw Names.unknown("part of the state", name, all().stream().map(StatePart::name).toList());
  }

  /** What a function makes of each part. */
  public StateParts map(UnaryOperator<StatePart> function) {
    StatePart[] mapped = new StatePart[parts.length];
    for (int i = 0; i < parts.length; i++) {
      mapped[i] = function.apply(parts[i]);
    }
    return new StateParts(mapped, added);
  }

  public void track(UndoLog undo) {
    for (StatePart part : parts) {
      part.track(undo);
    }
  }

  public long bytes() {
    long bytes = 0;
    for (StatePart part : parts) {
      bytes += part.bytes();
    }
    return bytes;
  }

  public void addTo(Hasher hasher) {
    for (int i = 0; i < parts.length; i++) {
      if (isOriginal(i)) {
        parts[i].addTo(hasher);
      } else if (parts[i].isHashed() && !parts[i].isEmpty()) {
        parts[i].addTo(hasher.add(parts[i].name()));
      }
    }
  }

  /** Starts one checksum for all parts, as a sum. */
  public LongSupplier checksum(ChecksumContext context) {
    List<LongSupplier> terms = new ArrayList<>();
    for (int i = 0; i < parts.length; i++) {
      if (isOriginal(i)) {
        terms.add(parts[i].checksum(context));
      }
    }
    terms.add(checksumOfAdded(context));
    return ChecksumContext.sum(terms);
  }

  /** Starts one checksum for all added parts, which is 0 while they are empty. */
  public LongSupplier checksumOfAdded(ChecksumContext context) {
    Map<String, LongSupplier> byName = new HashMap<>();
    for (int i = 0; i < parts.length; i++) {
      if (isOriginal(i) || !parts[i].isHashed()) {
        continue;
      }
      StatePart part = parts[i];
      LongSupplier checksum = part.checksum(context);
      byName.put(
          part.name(),
          () -> part.isEmpty() ? 0 : Hasher.after(checksum.getAsLong()).add(1).value());
    }
    return ChecksumContext.sumByName(byName);
  }

  public void writeTo(StateWriter out) {
    for (int i = 0; i < parts.length; i++) {
      if (isOriginal(i) || !parts[i].isEmpty()) {
        parts[i].writeTo(out);
      }
    }
  }

  /** Live parts that hold what was written. These must be empty, and may be among them. */
  public StateParts readFrom(StateReader in) {
    StatePart[] read = parts.clone();
    for (int i = 0; i < parts.length; i++) {
      if (isOriginal(i) || in.has(parts[i].name())) {
        read[i] = parts[i].readFrom(in);
      }
    }
    return new StateParts(read, added);
  }
}
