package dev.orrery.internal.format;

import dev.orrery.internal.value.ValueWalker;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Writes a run of values as bytes. A repeated text or object is written as a back-reference. */
public final class ValueWriter extends ValueWalker<ValueWalker.Cursor> {
  private final ByteSink out;
  private final UnaryOperator<Object> unfold;
  private final ShapeDictionary dictionary;
  private final Map<Struct.Shape, Integer> shapes = new HashMap<>();
  private final Map<String, Integer> texts = new HashMap<>();
  private final IdentityHashMap<Object, Integer> objects = new IdentityHashMap<>();

  /** {@code unfold} gives the outermost level of any object as a plain value. */
  public ValueWriter(ByteSink out, UnaryOperator<Object> unfold, ShapeDictionary dictionary) {
    this.out = out;
    this.dictionary = dictionary;
    this.unfold = unfold;
  }

  public void write(@Nullable Object value) {
    walk(start(value));
  }

  @Override
  protected @Nullable Cursor visit(@Nullable Object part, Cursor parent) {
    return start(part);
  }

  private @Nullable Cursor start(@Nullable Object value) {
    if (value == null) {
      out.put(Tag.NULL);
    } else if (value instanceof String text) {
      putText(text);
    } else if (!putScalar(value) && !putBackReference(objects.get(value))) {
      return startComposite(value, unfold.apply(value));
    }
    return null;
  }

  private void putText(String text) {
    if (!putBackReference(texts.putIfAbsent(text, texts.size() + objects.size()))) {
      out.put(Tag.TEXT);
      out.putText(text);
    }
  }

  private boolean putScalar(Object value) {
    if (value instanceof Integer number) {
      putWhole(Tag.INT, number);
    } else if (value instanceof Long number) {
      putWhole(Tag.LONG, number);
    } else if (value instanceof Double number) {
      out.put(Tag.DOUBLE);
      out.putLong(Double.doubleToRawLongBits(number));
    } else if (value instanceof Boolean flag) {
      out.put(flag ? Tag.TRUE : Tag.FALSE);
    } else if (value instanceof Float number) {
      out.put(Tag.FLOAT);
      out.putInt(Float.floatToRawIntBits(number));
    } else if (value instanceof Short number) {
      putWhole(Tag.SHORT, number);
    } else if (value instanceof Byte number) {
      putWhole(Tag.BYTE, number);
    } else if (value instanceof Character letter) {
      putWhole(Tag.CHAR, letter);
    } else if (value instanceof UUID id) {
      out.put(Tag.UUID);
      out.putLong(id.getMostSignificantBits());
      out.putLong(id.getLeastSignificantBits());
    } else if (value instanceof BigDecimal number) {
      putWhole(Tag.DECIMAL, number.scale());
      putBytes(number.unscaledValue().toByteArray());
    } else if (value instanceof Instant instant) {
      putWhole(Tag.INSTANT, instant.getEpochSecond());
      out.putUnsigned(instant.getNano());
    } else if (value instanceof Duration duration) {
      putWhole(Tag.DURATION, duration.getSeconds());
      out.putUnsigned(duration.getNano());
    } else {
      return false;
    }
    return true;
  }

  private @Nullable Cursor startComposite(Object value, Object plain) {
    if (plain instanceof Struct struct) {
      number(value, Tag.RECORD);
      putShape(struct.shape);
      return new Cursor(struct.parts);
    } else if (plain instanceof EnumConstant constant) {
      number(value, Tag.CONSTANT);
      out.putText(constant.type());
      out.putText(constant.name());
    } else if (plain instanceof byte[] bytes) {
      number(value, Tag.BYTES);
      putBytes(bytes);
    } else if (plain instanceof List<?> list) {
      out.put(Tag.LIST);
      out.putUnsigned(list.size());
      return new Cursor(list);
    } else if (plain instanceof MapValue pairs) {
      out.put(Tag.MAP);
      out.putUnsigned(pairs.keysAndValues().size() / 2);
      return new Cursor(pairs.keysAndValues());
    } else if (plain instanceof Blob blob) {
      putBlob(blob);
    } else {
      putText((String) plain);
    }
    return null;
  }

  private void putBytes(byte[] bytes) {
    out.putUnsigned(bytes.length);
    out.putCells(bytes, bytes.length);
  }

  private void putBlob(Blob blob) {
    out.put(Tag.BLOB);
    out.putUnsigned(blob.frames().size());
    for (Blob.Frame frame : blob.frames()) {
      out.putUnsigned(frame.save());
      out.putUnsigned(frame.part());
      out.putUnsigned(frame.offset());
      out.putUnsigned(frame.bytes());
      out.putUnsigned(frame.size());
      out.putInt(frame.crc());
    }
  }

  private void putShape(Struct.Shape shape) {
    int next = dictionary.shapes.size() + shapes.size();
    Integer known = dictionary.numberOf(shape);
    known = known == null ? shapes.putIfAbsent(shape, next) : known;
    out.putUnsigned(known == null ? next : known);
    if (known == null) {
      out.putText(shape.name());
      out.putUnsigned(shape.parts().size());
      shape.parts().forEach(out::putText);
    }
  }

  private void putWhole(byte tag, long value) {
    out.put(tag);
    out.putSigned(value);
  }

  private void number(Object value, byte tag) {
    objects.put(value, texts.size() + objects.size());
    out.put(tag);
  }

  /** Writes a reference to the earlier value with that number, if there is one. */
  private boolean putBackReference(@Nullable Integer number) {
    if (number != null) {
      out.put(Tag.SAME);
      out.putUnsigned(number);
    }
    return number != null;
  }
}
