package dev.orrery.persistence.internal.value;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Writes a run of values. A later one may point back to what an earlier one held. */
public final class ValueWriter {
  private final ByteSink out;
  private final UnaryOperator<Object> unfold;
  private final ShapeDictionary vocabulary;
  private final Map<Struct.Shape, Integer> shapes = new HashMap<>();
  private final Map<String, Integer> texts = new HashMap<>();
  private final IdentityHashMap<Object, Integer> objects = new IdentityHashMap<>();
  private final Deque<Iterator<?>> open = new ArrayDeque<>();

  /** {@code unfold} turns what is not a plain value into one, by one level, and leaves the rest. */
  public ValueWriter(ByteSink out, UnaryOperator<Object> unfold, ShapeDictionary vocabulary) {
    this.out = out;
    this.vocabulary = vocabulary;
    this.unfold = unfold;
  }

  public void write(@Nullable Object value) {
    start(value);
    while (!open.isEmpty()) {
      if (open.element().hasNext()) {
        start(open.element().next());
      } else {
        open.pop();
      }
    }
  }

  private void start(@Nullable Object value) {
    if (value == null) {
      out.put(Tag.NULL);
    } else if (value instanceof String text) {
      if (!pointsBack(texts.putIfAbsent(text, texts.size() + objects.size()))) {
        out.put(Tag.TEXT);
        out.putText(text);
      }
    } else if (!putScalar(value) && !pointsBack(objects.get(value))) {
      startComposite(value, unfold.apply(value));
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
    } else {
      return false;
    }
    return true;
  }

  private void startComposite(Object value, Object plain) {
    if (plain instanceof Struct struct) {
      number(value, Tag.RECORD);
      putShape(struct.shape);
      open.push(struct.parts.iterator());
    } else if (plain instanceof Constant constant) {
      number(value, Tag.CONSTANT);
      out.putText(constant.type());
      out.putText(constant.name());
    } else if (plain instanceof byte[] bytes) {
      number(value, Tag.BYTES);
      out.putUnsigned(bytes.length);
      out.putCells(bytes, bytes.length);
    } else if (plain instanceof List<?> list) {
      out.put(Tag.LIST);
      out.putUnsigned(list.size());
      open.push(list.iterator());
    } else if (plain instanceof Pairs pairs) {
      out.put(Tag.MAP);
      out.putUnsigned(pairs.keysAndValues().size() / 2);
      open.push(pairs.keysAndValues().iterator());
    } else if (plain instanceof Blob blob) {
      putBlob(blob);
    } else {
      start((String) plain);
    }
  }

  private void putBlob(Blob blob) {
    out.put(Tag.BLOB);
    out.putUnsigned(blob.frames().size());
    for (Frame frame : blob.frames()) {
      out.putUnsigned(frame.file().number());
      out.putUnsigned(frame.file().part());
      out.putUnsigned(frame.offset());
      out.putUnsigned(frame.bytes());
      out.putUnsigned(frame.size());
      out.putInt(frame.crc());
    }
  }

  private void putShape(Struct.Shape shape) {
    int next = vocabulary.shapes.size() + shapes.size();
    Integer known = vocabulary.numberOf(shape);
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

  private boolean pointsBack(@Nullable Integer number) {
    if (number != null) {
      out.put(Tag.SAME);
      out.putUnsigned(number);
    }
    return number != null;
  }
}
