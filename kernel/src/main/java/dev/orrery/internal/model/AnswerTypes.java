package dev.orrery.internal.model;

import dev.orrery.Command;
import dev.orrery.Job;
import dev.orrery.Request;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.Map;

/** Finds what a class of command, job or request answers. */
public final class AnswerTypes {
  private AnswerTypes() {}

  /** The {@code R} of a command. */
  public static Type ofCommand(Class<?> type) {
    return of(Command.class, type, Map.of());
  }

  /** The {@code R} of a job. */
  public static Type ofJob(Class<?> type) {
    return of(Job.class, type, Map.of());
  }

  /** The {@code R} of a request. */
  public static Type ofRequest(Class<?> type) {
    return of(Request.class, type, Map.of());
  }

  /** What the type gives for the one parameter of the root, through any interfaces between. */
  private static Type of(Class<?> root, Class<?> type, Map<Type, Type> arguments) {
    if (type == root) {
      return arguments.getOrDefault(type.getTypeParameters()[0], Object.class);
    }
    for (Type parent : type.getGenericInterfaces()) {
      Class<?> raw =
          (Class<?>) (parent instanceof ParameterizedType generic ? generic.getRawType() : parent);
      if (root.isAssignableFrom(raw)) {
        Map<Type, Type> passed = new HashMap<>();
        Type[] given =
            parent instanceof ParameterizedType generic
                ? generic.getActualTypeArguments()
                : new Type[0];
        for (int i = 0; i < given.length; i++) {
          passed.put(raw.getTypeParameters()[i], arguments.getOrDefault(given[i], given[i]));
        }
        return of(root, raw, passed);
      }
    }
    return Object.class;
  }
}
