package dev.orrery.internal.model;

import dev.orrery.Parameter;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.field.ParameterDef;
import dev.orrery.internal.field.StorageDef;
import java.util.List;
import java.util.Map;

/**
 * The shared state that a model declares.
 *
 * @param homes the home of each storage in the order of declaration, or {@link Names#WORLD}
 */
public record SharedDef(
    KindDef values,
    Map<StorageDef<?>, String> homes,
    List<String> objectives,
    Map<String, ParameterDef<?>> parameters,
    Map<String, OutboxDef> outboxes) {
  /** The outbox of that name, which must exist. */
  public OutboxDef outbox(String name) {
    return Names.find("outbox", name, outboxes);
  }

  /** Throws unless a parameter is one of the model's. */
  public <T> ParameterDef<T> require(Parameter<T> parameter) {
    if (!parameter.equals(named(parameter.name()))) {
      throw new IllegalArgumentException(
          "parameter " + Names.quote(parameter.name()) + " differs from the model's of that name");
    }
    return (ParameterDef<T>) parameter;
  }

  /** The parameter of that name, which must exist. */
  public ParameterDef<?> named(String name) {
    return Names.find("parameter", name, parameters);
  }
}
