package dev.orrery.internal.digest;

import dev.orrery.Event;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.value.SavedNames;
import dev.orrery.internal.value.ValueSchema;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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

  /** The components of a class of record that the journal's checksum covers, sorted by name. */
  static final class CoveredComponents {
    /** A hash of the names of the record and of its covered components. */
    final long seed;

    private final ValueSchema schema;
    private final int[] covered;

    /**
     * Picks the components that are among the declared names, or all if the record itself is not. A
     * record in a closed package, which only a command's answer to the host can be, has none.
     */
    CoveredComponents(Class<?> type, Set<String> names) {
      schema = ValueSchema.of(type);
      List<String> components = schema.isReadable() ? schema.componentNames() : List.of();
      String owner =
          Stream.of(DeclaredNames.namesake(type), DeclaredNames.record(type))
              .filter(names::contains)
              .findFirst()
              .orElse(null);
      List<String> coveredNames =
          components.stream()
              .filter(name -> owner == null || names.contains(DeclaredNames.part(owner, name)))
              .filter(name -> !isReasonOfFailure(type, name))
              .sorted()
              .toList();
      covered = coveredNames.stream().mapToInt(components::indexOf).toArray();
      Hasher hasher = new Hasher().add(SavedNames.of(type));
      coveredNames.forEach(hasher::add);
      seed = hasher.value();
    }

    /** The reason in one of Orrery's events may hold an address or a thread's name. */
    private static boolean isReasonOfFailure(Class<?> type, String component) {
      return type.getDeclaringClass() == Event.class && component.equals("reason");
    }

    /** Reads the covered components, with null for one whose accessor throws. */
    @Nullable Object[] read(Object record) {
      @Nullable Object[] parts = new Object[covered.length];
      for (int index = 0; index < parts.length; index++) {
        try {
          parts[index] = schema.component(record, covered[index]);
        } catch (IllegalStateException thrown) {
          parts[index] = null;
        }
      }
      return parts;
    }
  }
}
