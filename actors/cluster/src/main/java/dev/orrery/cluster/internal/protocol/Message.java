package dev.orrery.cluster.internal.protocol;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;

/**
 * Anything that one node sends to another. No two of these records have one simple name.
 *
 * @param <R> the answer, which is {@code Void} if there is none
 */
public sealed interface Message<R> permits ToNode, ToShard, ToHost, ToClock, Reply {
  /** The type of the answer, which travels without one. */
  default Type answerType() {
    return answerTypeOf(this);
  }

  /** The type that a record gives to the one generic interface that it implements. */
  static Type answerTypeOf(Object request) {
    return ((ParameterizedType) request.getClass().getGenericInterfaces()[0])
        .getActualTypeArguments()[0];
  }
}
