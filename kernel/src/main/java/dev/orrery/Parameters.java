package dev.orrery;

import dev.orrery.internal.field.ParameterDef;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Values for some of a model's parameters. It is immutable. A value that its parameter does not
 * allow throws {@link IllegalArgumentException}.
 */
public final class Parameters {
  /** No values, which leaves each parameter as it is. */
  public static final Parameters NONE = new Parameters(Map.of());

  private final Map<Parameter<?>, Object> values;

  private Parameters(Map<Parameter<?>, Object> values) {
    this.values = values;
  }

  /** A set with the value of one parameter. */
  public static <T> Parameters of(Parameter<T> parameter, T value) {
    return NONE.with(parameter, value);
  }

  /** A copy of this set with one more value, which replaces any that the parameter had. */
  public <T> Parameters with(Parameter<T> parameter, T value) {
    return with(new Parameters(Map.of(parameter, ((ParameterDef<T>) parameter).check(value))));
  }

  /** A copy of this set with other values added, which replace any for the same parameters. */
  public Parameters with(Parameters others) {
    Map<Parameter<?>, Object> all = new LinkedHashMap<>(values);
    all.putAll(others.values);
    return new Parameters(Collections.unmodifiableMap(all));
  }

  /** The value of a parameter, or its default if there is none here. */
  public <T> T get(Parameter<T> parameter) {
    return ((ParameterDef<T>) parameter)
        .check(values.getOrDefault(parameter, parameter.defaultValue()));
  }

  /** The values, in the order in which they were first given. */
  public Map<Parameter<?>, Object> asMap() {
    return values;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Parameters parameters && values.equals(parameters.values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }

  @Override
  public String toString() {
    return values.toString();
  }
}
