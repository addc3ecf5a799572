package dev.orrery.samples.launcher;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object that the launcher prints on one line, with a space after each colon and comma. */
final class Json {
  private static final Separators SPACED =
      Separators.createDefaultInstance()
          .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
          .withObjectEntrySpacing(Separators.Spacing.AFTER)
          .withObjectEmptySeparator("");

  private final Map<String, @Nullable Object> members = new LinkedHashMap<>();

  static Json of(Map<String, ? extends Number> numbers) {
    Json json = new Json();
    numbers.forEach(json::with);
    return json;
  }

  /** Adds a number, a string, a nested object or null. NaN and the infinities become null. */
  Json with(String key, @Nullable Object value) {
    members.put(key, value instanceof Double real && !Double.isFinite(real) ? null : value);
    return this;
  }

  @Override
  public String toString() {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = new JsonFactory().createGenerator(text)) {
      writeTo(out.setPrettyPrinter(new DefaultPrettyPrinter(SPACED).withObjectIndenter(null)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private void writeTo(JsonGenerator out) throws IOException {
    out.writeStartObject();
    for (Map.Entry<String, @Nullable Object> member : members.entrySet()) {
      out.writeFieldName(member.getKey());
      if (member.getValue() instanceof Json nested) {
        nested.writeTo(out);
      } else {
        out.writeObject(member.getValue());
      }
    }
    out.writeEndObject();
  }
}
