package dev.orrery.persistence.internal.store;

import dev.orrery.internal.format.Blob.Frame;
import dev.orrery.internal.format.MalformedException;
import dev.orrery.persistence.SaveStore;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.NoSuchFileException;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The name of one of our files. {@code part} counts a save's packs from 1, and is otherwise 0. */
public record FileName(Sort sort, long number, int part) implements Comparable<FileName> {
  private static final Pattern FORM = Pattern.compile("[a-z]+-(\\d{6,18})(?:-(\\d{3,9}))?\\.\\w+");
  private static final Comparator<FileName> ORDER =
      Comparator.comparing(FileName::sort)
          .thenComparingLong(FileName::number)
          .thenComparingInt(FileName::part);

  /** What a file is. Deleting in this order never leaves a manifest without its files. */
  public enum Sort {
    MANIFEST("save-%06d.json"),
    PACK("save-%06d-%03d.lz4"),
    JOURNAL("journal-%06d.log"),
    /** Says how much of a file of the journal was acknowledged. */
    ACKNOWLEDGED("journal-%06d.ack"),
    /** The events of a replay. */
    EVENTS("journal-%06d.events"),
    /** Marks a save as unfinished, and becomes its manifest. */
    MARKER("save-%06d.tmp");

    private final String form;

    Sort(String form) {
      this.form = form;
    }
  }

  public static FileName manifest(long number) {
    return new FileName(Sort.MANIFEST, number, 0);
  }

  public static FileName pack(long number, int part) {
    return new FileName(Sort.PACK, number, part);
  }

  public static FileName of(Frame frame) {
    return pack(frame.save(), frame.part());
  }

  public static FileName journal(long number) {
    return new FileName(Sort.JOURNAL, number, 0);
  }

  public static FileName acknowledged(long number) {
    return new FileName(Sort.ACKNOWLEDGED, number, 0);
  }

  public static FileName events(long number) {
    return new FileName(Sort.EVENTS, number, 0);
  }

  /** Whether the file is written by appending, and not as a part of a save. */
  boolean isLog() {
    return sort == Sort.JOURNAL || sort == Sort.ACKNOWLEDGED || sort == Sort.EVENTS;
  }

  static FileName marker(long number) {
    return new FileName(Sort.MARKER, number, 0);
  }

  /** Parses a name, or gives nothing for a file that is not ours. */
  public static Optional<FileName> parse(String text) {
    Matcher form = FORM.matcher(text);
    if (!form.matches()) {
      return Optional.empty();
    }
    long number = Long.parseLong(form.group(1));
    int part = form.group(2) == null ? 0 : Integer.parseInt(form.group(2));
    return Stream.of(Sort.values())
        .map(sort -> new FileName(sort, number, sort == Sort.PACK ? part : 0))
        .filter(name -> name.toString().equals(text))
        .findFirst();
  }

  /** Reads some of this file's bytes, which are little-endian. */
  public ByteBuffer read(SaveStore store, long offset, int length) {
    ByteBuffer bytes = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
    try (SaveStore.Source source = store.open(toString())) {
      source.read(offset, bytes);
    } catch (IOException e) {
      throw unreadable(e);
    }
    return bytes;
  }

  /** The exception for a failure to read this file. */
  public MalformedException unreadable(IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return new MalformedException(this, "is missing", cause);
    }
    return new MalformedException(
        this, cause instanceof EOFException ? "is cut short" : "cannot be read: " + cause, cause);
  }

  @Override
  public int compareTo(FileName other) {
    return ORDER.compare(this, other);
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, sort.form, number, part);
  }
}
