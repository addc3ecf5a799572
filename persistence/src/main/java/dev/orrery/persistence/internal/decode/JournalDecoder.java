package dev.orrery.persistence.internal.decode;

import dev.orrery.Event;
import dev.orrery.internal.host.JournalEntry;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.tick.EventLog;
import dev.orrery.persistence.internal.value.Struct;
import java.util.Optional;

/** Makes objects of the entries of a journal. */
public final class JournalDecoder {

  private final Binder binder;

  /** For entries that were written by that version of the model. */
  public JournalDecoder(ModelDef model, int version) {
    binder = new StateDecoder(model, version).binder;
  }

  public JournalEntry entry(Struct plain) {
    return bind(plain, JournalEntry.class)
        .orElseThrow(
            () -> new MismatchException("its journal holds input that an upgrade drops", null));
  }

  /** Nothing if an upgrade has dropped its class. */
  public Optional<Event<Record>> event(Struct plain) {
    return bind(plain, EventLog.NumberedEvent.class).map(event -> event);
  }

  private <T> Optional<T> bind(Struct plain, Class<T> type) {
    try {
      Object value = binder.bind(plain, BuiltInValues.slot(type, "the journal"));
      return value == Binder.DROPPED
          ? Optional.empty()
          : Optional.of(Struct.as(type, value, "an entry"));
    } finally {
      binder.forget();
    }
  }
}
