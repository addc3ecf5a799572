package dev.orrery.internal.base;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Checks the names that users choose, and puts them into messages. */
public final class Names {
  /** Stands in for a dimension's name where there is none. No dimension can have it. */
  public static final String WORLD = "";

  private static final int MAX_LENGTH = 256;
  private static final int MAX_LISTED = 12;

  private Names() {}

  /** Returns the name if it can name a {@code what}. */
  public static String check(String what, String name) {
    if (name == null) {
      throw new NullPointerException("the name of a " + what + " is null");
    }
    if (name.isBlank()) {
      throw new IllegalArgumentException("the name of a " + what + " is blank");
    }
    if (name.length() > MAX_LENGTH) {
      throw new IllegalArgumentException(
          "the name of %s %s... is longer than %s characters"
              .formatted(what, quote(name.substring(0, 32)), MAX_LENGTH));
    }
    return name;
  }

  /** Quotes a name so that it cannot break or forge a line of a log. */
  public static String quote(String name) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (Character.isISOControl(c)) {
        quoted.append("\\u%04x".formatted((int) c));
      } else {
        quoted.append(c == '"' || c == '\\' ? "\\" : "").append(c);
      }
    }
    return quoted.append('"').toString();
  }

  /** Lists the first few names, quoted. */
  public static String list(Collection<String> names) {
    if (names.isEmpty()) {
      return "none";
    }
    String first =
        names.stream().limit(MAX_LISTED).map(Names::quote).collect(Collectors.joining(", "));
    return names.size() > MAX_LISTED
        ? first + " and " + (names.size() - MAX_LISTED) + " more"
        : first;
  }

  /** Names one hook of one dimension, or what runs for the whole {@link #WORLD}. */
  public static String hook(String hook, String dimension) {
    return dimension.equals(WORLD) ? hook : hook + " of dimension " + quote(dimension);
  }

  /** The first of some things that has a name, which must be among them. */
  public static <T> T find(String what, String name, List<T> among, Function<T, String> nameOf) {
    for (T each : among) {
      if (nameOf.apply(each).equals(name)) {
        return each;
      }
    }
    throw unknown(what, name, among.stream().map(nameOf).toList());
  }

  /** The value of a name, which must be among the keys. */
  public static <T> T find(String what, String name, Map<String, T> among) {
    T found = among.get(name);
    if (found == null) {
      throw unknown(what, name, among.keySet());
    }
    return found;
  }

  /** The error for a name that is not among those that there are. */
  public static IllegalArgumentException unknown(
      String what, String name, Collection<String> known) {
    return new IllegalArgumentException(thereIsNo(what, name, known));
  }

  public static String thereIsNo(String what, String name, Collection<String> known) {
    return "there is no " + what + " " + quote(name) + "; there are " + list(known);
  }
}
