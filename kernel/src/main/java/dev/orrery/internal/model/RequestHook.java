package dev.orrery.internal.model;

import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.Model;
import dev.orrery.Request;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The hook of a {@link Request}. It stands among the hooks for messages, so that a request takes
 * the same way as they do.
 */
public record RequestHook(Responder responder)
    implements BiConsumer<Dimension, Record>, Model.EntityHook<Record> {
  /** A user's hook, for any record. */
  public interface Responder {
    /** The entity is null if the dimension itself was asked. */
    @Nullable Object answer(Dimension dimension, @Nullable Entity entity, Record request);
  }

  /** Throws if a request is about to be used as a plain message, which would lose its answer. */
  public static void requirePlain(Class<?> type, String advice) {
    if (Request.class.isAssignableFrom(type)) {
      throw new IllegalArgumentException(type.getSimpleName() + " is a Request; " + advice);
    }
  }

  @Override
  public void accept(Dimension dimension, Record request) {
    responder.answer(dimension, null, request);
  }

  @Override
  public void run(Dimension dimension, Entity entity, Record request) {
    responder.answer(dimension, entity, request);
  }
}
