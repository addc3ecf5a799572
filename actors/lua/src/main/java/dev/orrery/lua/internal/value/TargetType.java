package dev.orrery.lua.internal.value;

import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A Java type with no variables or wildcards left in it.
 *
 * @param arguments its type arguments, none if it is raw, or an array's element type
 */
record TargetType(Class<?> raw, List<TargetType> arguments) {
  static final TargetType ANY = new TargetType(Object.class, List.of());

  static TargetType of(Class<?> type) {
    return new TargetType(type, type.isArray() ? List.of(of(type.componentType())) : List.of());
  }

  static TargetType of(Type type, Map<Type, TargetType> variables) {
    if (type instanceof Class<?> plain) {
      return of(plain);
    } else if (type instanceof ParameterizedType generic) {
      return new TargetType(
          (Class<?>) generic.getRawType(),
          Stream.of(generic.getActualTypeArguments()).map(each -> of(each, variables)).toList());
    } else if (type instanceof GenericArrayType array) {
      TargetType element = of(array.getGenericComponentType(), variables);
      return new TargetType(element.raw.arrayType(), List.of(element));
    } else if (type instanceof WildcardType wildcard) {
      return of(wildcard.getUpperBounds()[0], variables);
    }
    TargetType known = variables.get(type);
    if (known != null) {
      return known;
    }
    // A bound may name its own variable, so its arguments are dropped.
    Type bound = ((TypeVariable<?>) type).getBounds()[0];
    return of(bound instanceof ParameterizedType generic ? generic.getRawType() : bound, variables);
  }

  TargetType argument(int index) {
    return index < arguments.size() ? arguments.get(index) : ANY;
  }

  /**
   * What this type's variables stand for, under their names in a class that is or implements it.
   */
  Map<Type, TargetType> variablesOf(Class<?> subtype) {
    Type[] names = subtype == raw ? raw.getTypeParameters() : new Type[0];
    for (Type parent : subtype.getGenericInterfaces()) {
      if (parent instanceof ParameterizedType generic && generic.getRawType().equals(raw)) {
        names = generic.getActualTypeArguments();
      }
    }
    Map<Type, TargetType> variables = new HashMap<>();
    for (int i = 0; i < Math.min(names.length, arguments.size()); i++) {
      variables.put(names[i], arguments.get(i));
    }
    return variables;
  }
}
