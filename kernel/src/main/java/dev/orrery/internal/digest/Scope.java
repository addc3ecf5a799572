package dev.orrery.internal.digest;

import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.KindDef;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * Says which of a model's declarations are hashed, by the names that {@link DeclaredNames} gives.
 * Any thread may use it.
 */
public final class Scope {
  private final Set<String> names;

  /** A hash of the names, which is never 0. */
  final long id;

  private final ClassValue<CoveredComponents> shapes;

  public Scope(Collection<String> names) {
    this.names = Set.copyOf(names);
    id = this.names.stream().mapToLong(name -> new Hasher().add(name).value()).sum() | 1;
    shapes = shapesWithin(this.names);
  }

  private static ClassValue<CoveredComponents> shapesWithin(Set<String> names) {
    return new ClassValue<>() {
      @Override
      protected CoveredComponents computeValue(Class<?> type) {
        return new CoveredComponents(type, names);
      }
    };
  }

  boolean covers(String name) {
    return names.contains(name);
  }

  /** The covered fields of a kind or a table of variables, in the order of their names. */
  List<FieldDef> fieldsOf(String owner, KindDef kind) {
    return kind.fieldDefs().stream()
        .filter(field -> covers(DeclaredNames.part(owner, field.name())))
        .sorted(Comparator.comparing(FieldDef::name))
        .toList();
  }

  CoveredComponents shapeOf(Class<?> record) {
    return shapes.get(record);
  }
}
