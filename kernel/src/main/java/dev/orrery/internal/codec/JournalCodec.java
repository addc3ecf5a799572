package dev.orrery.internal.codec;

import dev.orrery.Event;
import dev.orrery.Model;
import dev.orrery.internal.codec.SaveDecoder.MismatchException;
import dev.orrery.internal.format.ByteSink;
import dev.orrery.internal.format.ByteSource;
import dev.orrery.internal.format.Struct;
import dev.orrery.internal.format.ValueReader;
import dev.orrery.internal.format.ValueWriter;
import dev.orrery.internal.host.JournalEntry;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.tick.EventLog;
import dev.orrery.internal.value.Weight;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.Optional;

/** Turns a journal's entries and events into bytes, and those into plain records and objects. */
public final class JournalCodec {

  private final Binder binder;

  /** For entries that were written by that version of the model. */
  public JournalCodec(Model model, int version) {
    binder = new StateDecoder((ModelDef) model, version).binder;
  }

  /** Encodes values until there are none left, or they take at least {@code enoughBytes}. */
  public static ByteBuffer encode(Iterator<?> values, int enoughBytes) {
    ByteSink bytes = new ByteSink();
    ValueWriter writer = ValueEncoder.writerTo(bytes);
    while (values.hasNext() && bytes.size() < enoughBytes) {
      writer.write(values.next());
    }
    return ByteBuffer.wrap(bytes.array(), 0, bytes.size());
  }

  /** About how many cells of 8 bytes an entry or an event takes. Past the limit it is any more. */
  public static long weigh(Object value, long limit) {
    return Weight.of(value, limit);
  }

  /** Decodes the records in some bytes, each as it is asked for. Errors call one {@code what}. */
  public static Iterator<Struct> decode(byte[] bytes, String what) {
    ValueReader reader = new ValueReader(ByteSource.of(bytes));
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return reader.hasMore();
      }

      @Override
      public Struct next() {
        return Struct.as(Struct.class, reader.read(), what);
      }
    };
  }

  public JournalEntry entry(Struct plain) {
    return bind(plain, JournalEntry.class)
        .orElseThrow(() -> new MismatchException("its journal holds input that an upgrade drops"));
  }

  /** Nothing if an upgrade has dropped its class. */
  public Optional<Event<Record>> event(Struct plain) {
    return bind(plain, EventLog.NumberedEvent.class).map(event -> event);
  }

  private <T> Optional<T> bind(Struct plain, Class<T> type) {
    Object value = binder.bindAlone(plain, Slot.of(type, "the journal"));
    return value == Binder.DROPPED
        ? Optional.empty()
        : Optional.of(Struct.as(type, value, "an entry"));
  }
}
