package dev.orrery.internal.model;

import dev.orrery.Model;
import dev.orrery.Request;
import dev.orrery.internal.model.TypeDef.Hook;
import java.util.Map;
import java.util.Set;

/** The records that pass through a model as a whole, and the hooks that take them. */
public record MessageTypes(
    Map<Class<?>, Hook<Model.EntityHook<Record>>> onEntityTimer,
    Map<Class<?>, Hook<Model.EntityHook<Record>>> onEntityMessage,
    Set<Class<?>> messages,
    Set<Class<?>> events,
    CommandTypes commands) {
  /** The hook for an entity's timer with this value. */
  public Hook<Model.EntityHook<Record>> entityTimerHook(Record value) {
    Hook<Model.EntityHook<Record>> hook = onEntityTimer.get(value.getClass());
    if (hook == null) {
      throw noHook("onEntityTimer", value);
    }
    return hook;
  }

  /** The hook for this message to an entity. */
  public Hook<Model.EntityHook<Record>> entityMessageHook(Record message) {
    Hook<Model.EntityHook<Record>> hook = onEntityMessage.get(message.getClass());
    if (hook == null) {
      throw noHook(message instanceof Request ? "onEntityRequest" : "onEntityMessage", message);
    }
    return hook;
  }

  /** The name of the method that gives a dimension a hook for this message or request. */
  public static String occasionOf(Record message) {
    return message instanceof Request ? "onRequest" : "onMessage";
  }

  /** Throws unless some type of dimension takes this message. */
  public void requireMessage(Record message) {
    if (onEntityMessage.containsKey(message.getClass()) && !messages.contains(message.getClass())) {
      throw new IllegalArgumentException(
          message.getClass().getSimpleName() + " is a message for an entity; send it to an id");
    }
    if (!messages.contains(message.getClass())) {
      throw noHook(occasionOf(message), message);
    }
  }

  /** Throws unless the model may emit events of this class. */
  public void requireEvent(Class<?> type) {
    if (!events.contains(type)) {
      throw new IllegalArgumentException(
          "event %s is not in the model; add it with Model.builder().events(...)"
              .formatted(type.getSimpleName()));
    }
  }

  private static IllegalArgumentException noHook(String occasion, Record value) {
    return new IllegalArgumentException(
        "the model has no " + occasion + " hook for " + value.getClass().getSimpleName());
  }
}
