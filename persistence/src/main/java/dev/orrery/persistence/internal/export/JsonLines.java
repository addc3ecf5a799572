package dev.orrery.persistence.internal.export;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.orrery.internal.value.ValueWalker;
import dev.orrery.persistence.internal.value.JsonGenerators;
import dev.orrery.persistence.internal.value.Struct;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one JSON object to each line. Its values may be of any depth. */
final class JsonLines extends ValueWalker<JsonLines.Container> {
  /**
   * A record with more values than this is spelled out once in a line. Otherwise a few dozen
   * records that each hold the last one twice would fill any disk.
   */
  private static final int MAX_REPEATED_VALUES = 1000;

  private final ExportBuffer text;
  private final JsonForms forms;
  private final JsonGenerator json;

  /** The number of each large record that the line has had, among the line's objects. */
  private IdentityHashMap<Struct, Long> large = new IdentityHashMap<>();

  private long values;
  private long objects;

  /** An array or an object that is being written. */
  static final class Container extends Cursor {
    /** Null for an array. */
    private @Nullable List<String> names;

    private @Nullable Struct source;
    private long number;
    private long valuesBefore;

    Container(List<?> parts) {
      super(parts);
    }
  }

  JsonLines(ExportBuffer text, JsonForms forms) {
    this.text = text;
    this.forms = forms;
    try {
      json = JsonGenerators.forLines(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void write(JsonObject line) {
    objects = 0;
    try {
      walk(start(line));
      json.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    text.endLine();
    if (!large.isEmpty()) {
      large = new IdentityHashMap<>();
    }
  }

  @Override
  protected @Nullable Container visit(@Nullable Object part, Container parent) {
    try {
      if (parent.names != null) {
        json.writeFieldName(parent.names.get(parent.index()));
      }
      return start(part);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  protected void leave(Container finished, @Nullable Container parent) {
    try {
      if (finished.names == null) {
        json.writeEndArray();
      } else {
        json.writeEndObject();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (finished.source != null && values - finished.valuesBefore > MAX_REPEATED_VALUES) {
      large.put(finished.source, finished.number);
    }
  }

  private @Nullable Container start(@Nullable Object value) throws IOException {
    values++;
    Struct source = value instanceof Struct record ? record : null;
    Long earlier = source == null ? null : large.get(source);
    Object form = earlier == null ? forms.of(value) : JsonObject.empty().with("@same", earlier);
    if (form instanceof JsonObject members) {
      Container object = new Container(members.values());
      object.names = members.names();
      object.source = source;
      object.number = objects++;
      object.valuesBefore = values;
      json.writeStartObject();
      return object;
    } else if (form instanceof List<?> list) {
      json.writeStartArray();
      return new Container(list);
    }
    json.writeObject(form);
    return null;
  }
}
