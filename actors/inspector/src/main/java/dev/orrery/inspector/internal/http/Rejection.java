package dev.orrery.inspector.internal.http;

import dev.orrery.internal.base.Names;
import java.util.Collection;
import java.util.Map;

/** Ends a request with a status, and a reason for people. */
public final class Rejection extends RuntimeException {
  final int status;
  final Map<String, String> headers;

  public Rejection(int status, String reason) {
    this(status, reason, Map.of());
  }

  Rejection(int status, String reason, Map<String, String> headers) {
    super(reason, null, false, false);
    this.status = status;
    this.headers = headers;
  }

  public static Rejection unknown(String what, String name, Collection<String> known) {
    return new Rejection(404, Names.thereIsNo(what, name, known));
  }
}
