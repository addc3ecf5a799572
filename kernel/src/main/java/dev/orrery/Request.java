package dev.orrery;

import org.jspecify.annotations.Nullable;

/**
 * A message from the host that gets an answer. The host sends it with {@link Stepper#ask(EntityId,
 * Request)}, and a hook of {@link Model.Builder#onEntityRequest} or {@link
 * DimensionBuilder#onRequest} answers it in the next tick, or throws a {@link RefusedException}.
 *
 * <p>A request is a record of {@linkplain ValueType values}, whose simple name is unique in the
 * model.
 *
 * @param <R> the type of its answer: a value, or {@code Void}
 */
public interface Request<R extends @Nullable Object> {}
