package dev.orrery.internal.model;

import dev.orrery.Model;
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
    return hookFor(onEntityTimer, "onEntityTimer", value);
  }

  /** The hook for this message to an entity. */
  public Hook<Model.EntityHook<Record>> entityMessageHook(Record message) {
    return hookFor(onEntityMessage, "onEntityMessage", message);
  }

  /** Throws unless some type of dimension takes this message. */
  public void requireMessage(Record message) {
    if (onEntityMessage.containsKey(message.getClass()) && !messages.contains(message.getClass())) {
      throw new IllegalArgumentException(
          message.getClass().getSimpleName() + " is a message for an entity; send it to an id");
    }
    if (!messages.contains(message.getClass())) {
      throw noHook("onMessage", message);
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

  private static <T> Hook<T> hookFor(Map<Class<?>, Hook<T>> hooks, String occasion, Record value) {
    Hook<T> hook = hooks.get(value.getClass());
    if (hook == null) {
      throw noHook(occasion, value);
    }
    return hook;
  }

  private static IllegalArgumentException noHook(String occasion, Record value) {
    return new IllegalArgumentException(
        "the model has no " + occasion + " hook for " + value.getClass().getSimpleName());
  }
}
