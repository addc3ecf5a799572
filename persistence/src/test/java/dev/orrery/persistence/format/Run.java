package dev.orrery.persistence.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.AbstractMap.SimpleEntry;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;

/** Reads one run of values, as docs/save-format.md describes it, with none of Orrery's code. */
final class Run {
  record Rec(String name, Map<String, Object> parts) {
    @SuppressWarnings("unchecked")
    <T> T get(String part) {
      assertThat(parts).as(name).containsKey(part);
      return (T) parts.get(part);
    }

    List<Rec> records(String part) {
      return get(part);
    }

    long number(String part) {
      return this.<Number>get(part).longValue();
    }
  }

  record Constant(String type, String name) {}

  record Frame(String file, long offset, long bytes, long size, int crc) {}

  record Blob(List<Frame> frames) {}

  record Shape(String name, List<String> parts) {
    @Override
    public String toString() {
      return name + "(" + String.join(", ", parts) + ")";
    }
  }

  private final ByteBuffer in;
  private final Set<Shape> met;
  private final List<Object> numbered = new ArrayList<>();
  private final List<Shape> shapes = new ArrayList<>();

  Run(ByteBuffer in, Set<Shape> met) {
    this.in = in.order(ByteOrder.LITTLE_ENDIAN);
    this.met = met;
  }

  /** Bytes come as a buffer, and a map as a list of entries, so that equality sees their order. */
  Object value() {
    int tag = in.get();
    return switch (tag) {
      case 0 -> null;
      case 1, 2 -> tag == 2;
      case 3 -> (byte) sint();
      case 4 -> (short) sint();
      case 5 -> (char) sint();
      case 6 -> (int) sint();
      case 7 -> sint();
      case 8 -> in.getFloat();
      case 9 -> in.getDouble();
      case 10 -> numbered(this::text);
      case 11 -> new UUID(in.getLong(), in.getLong());
      case 12 -> numbered(() -> ByteBuffer.wrap(bytes(uint())));
      case 13 -> counted(this::value);
      case 14 -> counted(() -> new SimpleEntry<>(value(), value()));
      case 15 -> numbered(this::record);
      case 16 -> numbered(() -> new Constant(text(), text()));
      case 17 -> numbered.get((int) uint());
      case 18 -> new Blob(counted(this::frame));
      case 19 -> decimal();
      case 20 -> Instant.ofEpochSecond(sint(), uint());
      case 21 -> Duration.ofSeconds(sint(), uint());
      default -> throw new AssertionError("the page has no tag " + tag);
    };
  }

  private Object numbered(Supplier<Object> content) {
    int number = numbered.size();
    numbered.add(null);
    Object value = content.get();
    numbered.set(number, value);
    return value;
  }

  private Rec record() {
    int number = (int) uint();
    if (number == shapes.size()) {
      shapes.add(new Shape(text(), counted(this::text)));
    }
    Shape shape = shapes.get(number);
    met.add(shape);
    Map<String, Object> parts = new LinkedHashMap<>();
    shape.parts().forEach(part -> parts.put(part, value()));
    return new Rec(shape.name(), parts);
  }

  private BigDecimal decimal() {
    int scale = (int) sint();
    return new BigDecimal(new BigInteger(bytes(uint())), scale);
  }

  private Frame frame() {
    String file = String.format(Locale.ROOT, "save-%06d-%03d.lz4", uint(), uint());
    return new Frame(file, uint(), uint(), uint(), in.getInt());
  }

  private <T> List<T> counted(Supplier<T> element) {
    List<T> elements = new ArrayList<>();
    for (long left = uint(); left > 0; left--) {
      elements.add(element.get());
    }
    return elements;
  }

  private String text() {
    long header = uint();
    if (header % 2 == 0) {
      return new String(bytes(header / 2), StandardCharsets.UTF_8);
    }
    char[] units = new char[(int) (header / 2)];
    for (int i = 0; i < units.length; i++) {
      units[i] = in.getChar();
    }
    return new String(units);
  }

  private byte[] bytes(long count) {
    byte[] bytes = new byte[(int) count];
    in.get(bytes);
    return bytes;
  }

  private long sint() {
    long folded = uint();
    return (folded >>> 1) ^ -(folded & 1);
  }

  private long uint() {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = in.get();
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }
}
