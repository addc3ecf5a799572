package dev.orrery.internal.value;

import dev.orrery.Model;
import java.util.regex.Pattern;

/**
 * The names that records and enums go by in a model and its saves. Orrery's own are set apart, so
 * that a user's namesake, and an upgrade of it, never touches them.
 */
public final class SavedNames {
  /** The prefix of the names of Orrery's own classes. No simple name of a user's has a dot. */
  public static final String OWN = "orrery.";

  /** Orrery's packages with stored types. The root is not a literal, so that it can be shaded. */
  private static final Pattern OWN_PACKAGES =
      Pattern.compile(
          Pattern.quote(Model.class.getPackageName())
              + "(\\.(internal|game|space|lua|runtime)(\\..+)?)?");

  private static final ClassValue<String> NAMES =
      new ClassValue<>() {
        @Override
        protected String computeValue(Class<?> type) {
          return (OWN_PACKAGES.matcher(type.getPackageName()).matches() ? OWN : "")
              + simpleName(type);
        }
      };

  private SavedNames() {}

  /** A class's name without the prefix, which is what the state hash uses. */
  static String simpleName(Class<?> type) {
    SavedAs pinned = type.getAnnotation(SavedAs.class);
    return pinned == null ? type.getSimpleName() : pinned.value();
  }

  /** The name of a record or an enum in saves and upgrades. */
  public static String of(Class<?> type) {
    return NAMES.get(type);
  }
}
