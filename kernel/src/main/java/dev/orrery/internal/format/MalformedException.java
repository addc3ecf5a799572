package dev.orrery.internal.format;

import org.jspecify.annotations.Nullable;

/** Says that bytes break the format. The code that catches it makes the error that users see. */
public final class MalformedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The name of the file at fault, if it is known here. */
  public final @Nullable String file;

  public MalformedException(String problem) {
    this(null, problem, null);
  }

  /** The problem is worded to follow the file's name. */
  public MalformedException(@Nullable Object file, String problem, @Nullable Throwable cause) {
    super(problem, cause);
    this.file = file == null ? null : file.toString();
  }
}
