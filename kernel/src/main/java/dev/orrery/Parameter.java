package dev.orrery;

import dev.orrery.internal.field.ParameterDef;

/**
 * A typed input of a model, with a default. List it in {@link Model.Builder#parameters}, and read
 * it with {@link SharedState#parameter}.
 *
 * <p>A new world takes its values from the settings under {@code orrery.parameters}. From then on
 * they are part of the world, as its seed is: saved, hashed, and changed only by a command or a
 * fork.
 */
public interface Parameter<T> {
  /** The parameter's name in settings and in data files. */
  String name();

  /** The parameter's value unless a world is given another. */
  T defaultValue();

  /** An int parameter from {@code min} to {@code max}, both ends included. */
  static Parameter<Integer> ofInt(String name, int defaultValue, int min, int max) {
    return ParameterDef.of(name, Integer.class, defaultValue, min, max);
  }

  /** A long parameter from {@code min} to {@code max}, both ends included. */
  static Parameter<Long> ofLong(String name, long defaultValue, long min, long max) {
    return ParameterDef.of(name, Long.class, defaultValue, min, max);
  }

  /** A double parameter from {@code min} to {@code max}, both ends included. */
  static Parameter<Double> ofDouble(String name, double defaultValue, double min, double max) {
    return ParameterDef.of(name, Double.class, defaultValue, min, max);
  }

  /** A boolean parameter, which settings give as on, off, true or false. */
  static Parameter<Boolean> ofBoolean(String name, boolean defaultValue) {
    return ParameterDef.of(name, Boolean.class, defaultValue, null, null);
  }

  /** An enum parameter, which settings give by a constant's name, in any letter case. */
  static <E extends Enum<E>> Parameter<E> ofEnum(String name, E defaultValue) {
    return ParameterDef.of(name, defaultValue.getDeclaringClass(), defaultValue, null, null);
  }

  /** A parameter that may be any text. */
  static Parameter<String> ofString(String name, String defaultValue) {
    return ParameterDef.of(name, String.class, defaultValue, null, null);
  }
}
