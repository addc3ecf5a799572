package dev.orrery.internal.format;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads what a {@link ValueWriter} wrote, as plain values. It allocates only for bytes that it has,
 * so a damaged length cannot exhaust memory.
 */
public final class ValueReader {
  /** What {@link #start} gives for a value whose parts are yet to be read. */
  private static final Object OPENED = new Object();

  private static final int UNNUMBERED = -1;
  private static final long NANOS_IN_A_SECOND = 1_000_000_000;

  private final ByteSource in;

  private final ShapeDictionary dictionary;
  private final List<Struct.Shape> shapes = new ArrayList<>();

  /** A record that is still open is null here, so that nothing can hold itself. */
  private final List<@Nullable Object> numbered = new ArrayList<>();

  private final Deque<Open> open = new ArrayDeque<>();

  private Consumer<Blob> onBlob = blob -> {};

  private record Open(Object whole, List<@Nullable Object> parts, long count, int number) {}

  public ValueReader(ByteSource in) {
    this(in, ShapeDictionary.NONE);
  }

  public ValueReader(ByteSource in, ShapeDictionary dictionary) {
    this.in = in;
    this.dictionary = dictionary;
  }

  /** Has each blob passed to an action as it is read. */
  public void onBlob(Consumer<Blob> action) {
    onBlob = action;
  }

  public boolean hasMore() {
    return in.remaining() > 0;
  }

  /** Throws if anything is left. */
  public void finish() {
    if (hasMore()) {
      throw new MalformedException("has " + in.remaining() + " bytes too many in a part");
    }
  }

  /** Reads a value that must be the last. */
  public @Nullable Object readLast() {
    Object value = read();
    finish();
    return value;
  }

  public @Nullable Object read() {
    while (true) {
      Open top = open.peek();
      Object value = top != null && top.parts.size() == top.count ? close() : start();
      if (value != OPENED) {
        if (open.isEmpty()) {
          return value;
        }
        open.element().parts.add(value);
      }
    }
  }

  private Object close() {
    Open done = open.pop();
    if (done.number != UNNUMBERED) {
      numbered.set(done.number, done.whole);
    }
    return done.whole;
  }

  private @Nullable Object start() {
    byte tag = in.get();
    return switch (tag) {
      case Tag.NULL -> null;
      case Tag.FALSE -> false;
      case Tag.TRUE -> true;
      case Tag.BYTE -> (byte) in.getSigned();
      case Tag.SHORT -> (short) in.getSigned();
      case Tag.CHAR -> (char) in.getSigned();
      case Tag.INT -> (int) in.getSigned();
      case Tag.LONG -> in.getSigned();
      case Tag.FLOAT -> Float.intBitsToFloat((int) in.getFixed(Float.BYTES));
      case Tag.DOUBLE -> Double.longBitsToDouble(in.getFixed(Double.BYTES));
      case Tag.UUID -> new UUID(in.getFixed(Long.BYTES), in.getFixed(Long.BYTES));
      case Tag.DECIMAL -> decimal();
      case Tag.INSTANT -> instant();
      case Tag.DURATION -> Duration.ofSeconds(in.getSigned(), nanos());
      case Tag.TEXT -> number(in.getText());
      case Tag.BYTES -> number(in.getBytes());
      case Tag.CONSTANT -> number(new EnumConstant(in.getText(), in.getText()));
      case Tag.LIST, Tag.MAP, Tag.RECORD -> open(tag);
      case Tag.SAME -> earlier(in.getUnsigned());
      case Tag.BLOB -> blob();
      default -> throw new MalformedException("has a value with the unknown tag " + tag);
    };
  }

  private BigDecimal decimal() {
    long scale = in.getSigned();
    byte[] unscaled = in.getBytes();
    try {
      return new BigDecimal(new BigInteger(unscaled), Math.toIntExact(scale));
    } catch (ArithmeticException | NumberFormatException e) {
      throw new MalformedException(
          "has an impossible decimal, of %s bytes and the scale %s"
              .formatted(unscaled.length, scale));
    }
  }

  private Instant instant() {
    long seconds = in.getSigned();
    if (seconds < Instant.MIN.getEpochSecond() || seconds > Instant.MAX.getEpochSecond()) {
      throw new MalformedException("has an impossible instant, " + seconds + " seconds from 1970");
    }
    return Instant.ofEpochSecond(seconds, nanos());
  }

  private long nanos() {
    long nanos = in.getUnsigned();
    if (nanos < 0 || nanos >= NANOS_IN_A_SECOND) {
      throw new MalformedException(
          "has an impossible time, with " + Long.toUnsignedString(nanos) + " nanoseconds");
    }
    return nanos;
  }

  private Object open(byte tag) {
    List<@Nullable Object> parts = new ArrayList<>();
    if (tag == Tag.RECORD) {
      Struct.Shape shape = shape();
      open.push(new Open(new Struct(shape, parts), parts, shape.parts().size(), numbered.size()));
      numbered.add(null);
    } else if (tag == Tag.LIST) {
      open.push(new Open(parts, parts, in.getCount(), UNNUMBERED));
    } else {
      open.push(new Open(new MapValue(parts), parts, 2L * in.getCount(), UNNUMBERED));
    }
    return OPENED;
  }

  private Struct.Shape shape() {
    long number = in.getUnsigned();
    if (number >= 0 && number < dictionary.shapes.size()) {
      return dictionary.shapes.get((int) number);
    }
    number -= dictionary.shapes.size();
    if (number == shapes.size()) {
      String name = in.getText();
      List<String> parts = new ArrayList<>();
      for (int left = in.getCount(); left > 0; left--) {
        parts.add(in.getText());
      }
      shapes.add(new Struct.Shape(name, List.copyOf(parts)));
    }
    if (number < 0 || number >= shapes.size()) {
      throw new MalformedException("has a record of an unknown shape");
    }
    return shapes.get((int) number);
  }

  private Object earlier(long number) {
    Object value = number < 0 || number >= numbered.size() ? null : numbered.get((int) number);
    if (value == null) {
      throw new MalformedException("points back to a value that it does not have");
    }
    return value;
  }

  private Blob blob() {
    List<Blob.Frame> frames = new ArrayList<>(1);
    for (int left = in.getCount(); left > 0; left--) {
      frames.add(
          Blob.Frame.checked(
              in.getUnsigned(),
              (int) in.getUnsigned(),
              in.getUnsigned(),
              in.getUnsigned(),
              in.getUnsigned(),
              in.getFixed(Integer.BYTES)));
    }
    Blob blob = new Blob(frames);
    onBlob.accept(blob);
    return blob;
  }

  private Object number(Object value) {
    numbered.add(value);
    return value;
  }
}
