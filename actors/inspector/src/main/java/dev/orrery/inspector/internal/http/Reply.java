package dev.orrery.inspector.internal.http;

import java.nio.charset.StandardCharsets;

/** A whole answer. It is made before any of it is sent, so a slow client holds nothing else. */
public final class Reply {
  final int status;
  final String type;
  final byte[] body;

  public Reply(int status, String type, byte[] body) {
    this.status = status;
    this.type = type;
    this.body = body;
  }

  public static Reply text(String type, String text) {
    return new Reply(200, type, text.getBytes(StandardCharsets.UTF_8));
  }

  public static Reply json(Object value) {
    return json(200, value);
  }

  public static Reply json(int status, Object value) {
    return new Reply(status, "application/json", Json.of(value));
  }
}
