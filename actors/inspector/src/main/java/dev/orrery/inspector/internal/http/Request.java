package dev.orrery.inspector.internal.http;

import dev.orrery.internal.base.Names;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The parameters of one request. A bad one throws a {@link Rejection} that names it. */
public final class Request {
  private final Map<String, String> values = new HashMap<>();

  Request(String rawQuery, List<String> known) {
    for (String pair : rawQuery.split("&", -1)) {
      if (!pair.isEmpty()) {
        String[] parts = pair.split("=", 2);
        String name = decode(parts[0]);
        if (!known.contains(name)) {
          throw new Rejection(
              400,
              "there is no parameter %s here; there are %s"
                  .formatted(Names.quote(name), Names.list(known)));
        }
        if (values.put(name, parts.length == 1 ? "" : decode(parts[1])) != null) {
          throw new Rejection(400, "parameter " + name + " is given twice");
        }
      }
    }
  }

  public Optional<String> optional(String name) {
    return Optional.ofNullable(values.get(name));
  }

  public String required(String name) {
    return optional(name)
        .orElseThrow(() -> new Rejection(400, "parameter " + name + " is missing"));
  }

  public int whole(String name, int min, int max, int otherwise) {
    String text = values.get(name);
    if (text == null) {
      return otherwise;
    }
    if (text.matches("-?[0-9]{1,10}")
        && Long.parseLong(text) >= min
        && Long.parseLong(text) <= max) {
      return Integer.parseInt(text);
    }
    throw new Rejection(
        400,
        "parameter %s must be a whole number from %s to %s, not %s"
            .formatted(name, min, max, Names.quote(text)));
  }

  /** The server reads bytes as Latin-1, and curl sends an accent as it was typed. */
  private static String decode(String raw) {
    try {
      String bytes = URLDecoder.decode(raw, StandardCharsets.ISO_8859_1);
      return new String(bytes.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
    } catch (IllegalArgumentException e) {
      throw new Rejection(400, Names.quote(raw) + " has a % that is no escape; write %25 for one");
    }
  }
}
