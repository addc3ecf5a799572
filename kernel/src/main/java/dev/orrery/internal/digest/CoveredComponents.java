package dev.orrery.internal.digest;

import dev.orrery.Event;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.value.SavedNames;
import dev.orrery.internal.value.ValueSchema;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The components of a class of record that the journal's checksum covers, sorted by name. */
final class CoveredComponents {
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
