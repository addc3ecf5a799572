package dev.orrery;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The answer of an {@link DimensionBuilder#admit} hook. */
public final class Admission {
  /** Lets the teleporting entity in. */
  public static final Admission ADMIT = new Admission(null);

  private final @Nullable String reason;

  private Admission(@Nullable String reason) {
    this.reason = reason;
  }

  /** Sends the entity back, with a reason for its source's {@code onReturn} hook. */
  public static Admission refuse(String reason) {
    return new Admission(Objects.requireNonNull(reason, "reason"));
  }

  /** The reason, if this is a refusal. */
  public Optional<String> refusalReason() {
    return Optional.ofNullable(reason);
  }

  @Override
  public String toString() {
    return reason == null ? "admit" : "refuse: " + reason;
  }
}
