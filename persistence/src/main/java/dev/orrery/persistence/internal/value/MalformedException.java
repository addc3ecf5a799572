package dev.orrery.persistence.internal.value;

import dev.orrery.persistence.internal.store.FileName;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/** Says that bytes break the format. The code that catches it makes the error that users see. */
public final class MalformedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The file at fault, if it is known here. */
  public final transient @Nullable FileName file;

  public MalformedException(String problem) {
    this(null, problem, null);
  }

  /** The problem is worded to follow the file's name. */
  public MalformedException(@Nullable FileName file, String problem, @Nullable Throwable cause) {
    super(problem, cause);
    this.file = file;
  }

  /** The exception for a file that could not be read. */
  public static MalformedException unreadable(FileName file, IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return new MalformedException(file, "is missing", cause);
    }
    return new MalformedException(
        file, cause instanceof EOFException ? "is cut short" : "cannot be read: " + cause, cause);
  }
}
