package dev.orrery.internal.value;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives one of Orrery's records the name that saves and hashes know, where its class has another.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface SavedAs {
  /** The name in the save format, without {@code orrery.}. */
  String value();
}
