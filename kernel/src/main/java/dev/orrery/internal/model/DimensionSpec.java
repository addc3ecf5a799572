package dev.orrery.internal.model;

import dev.orrery.internal.base.Names;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A dimension that is about to be created. */
public record DimensionSpec(String name, TypeDef type, @Nullable Record creation) {
  /** Throws unless the name is good, and the type takes exactly that sort of value. */
  public DimensionSpec {
    Names.check("dimension", name);
    Set<Class<?>> wanted = type.onCreateWith().keySet();
    if (creation == null ? !wanted.isEmpty() : !wanted.contains(creation.getClass())) {
      throw new IllegalArgumentException(
          "dimension %s was given %s, but its type %s is created with %s"
              .formatted(
                  Names.quote(name),
                  creation == null ? "no value" : "a " + creation.getClass().getSimpleName(),
                  Names.quote(type.name()),
                  Names.list(wanted.stream().map(Class::getSimpleName).sorted().toList())));
    }
  }
}
