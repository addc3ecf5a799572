package dev.orrery.persistence.internal.table;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The names of a table's columns, no two of them the same. */
public final class Columns {
  private final Set<String> names = new LinkedHashSet<>();

  public Columns(String... own) {
    names.addAll(List.of(own));
  }

  /** Adds a user's name. If that is taken, it gets its sort before it, as in {@code field.id}. */
  public void add(String sort, String name) {
    String unique = name;
    while (!names.add(unique)) {
      unique = sort + "." + unique;
    }
  }

  public List<String> names() {
    return List.copyOf(names);
  }
}
