package dev.orrery.inspector.internal.http;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.orrery.internal.value.ValueSchema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An HTTP response. It is made whole before any of it is sent, so a slow client holds no lock. */
@SuppressWarnings("ArrayRecordComponent") // It is only ever written out.
public record HttpReply(int status, String type, byte[] body) {
  private static final JsonFactory JSON = new JsonFactory();

  public static HttpReply json(Object value) {
    return json(200, value);
  }

  /** Writes records and maps as objects, collections as arrays, and bytes as Base64. */
  public static HttpReply json(int status, Object value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator out = JSON.createGenerator(bytes)) {
      write(value, out);
      out.writeRaw('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new HttpReply(status, "application/json", bytes.toByteArray());
  }

  private static void write(@Nullable Object value, JsonGenerator out) throws IOException {
    if (value instanceof Record) {
      ValueSchema schema = ValueSchema.of(value.getClass());
      out.writeStartObject();
      for (int index = 0; index < schema.componentCount(); index++) {
        out.writeFieldName(schema.componentNames().get(index));
        write(schema.component(value, index), out);
      }
      out.writeEndObject();
    } else if (value instanceof Map<?, ?> map) {
      out.writeStartObject();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        out.writeFieldName((String) entry.getKey());
        write(entry.getValue(), out);
      }
      out.writeEndObject();
    } else if (value instanceof Collection<?> items) {
      out.writeStartArray();
      for (Object item : items) {
        write(item, out);
      }
      out.writeEndArray();
    } else {
      // With no codec, the generator takes text, numbers, booleans, bytes and null.
      out.writeObject(value);
    }
  }
}
