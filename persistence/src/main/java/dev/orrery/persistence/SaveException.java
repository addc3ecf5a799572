package dev.orrery.persistence;

import dev.orrery.SimulationException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A save could not be made, or could not be read. */
public final class SaveException extends SimulationException {
  private static final long serialVersionUID = 1;

  private final @Nullable String file;
  private final transient @Nullable SaveInfo earlierSave;

  /** Creates an exception that names no file, as a {@link SaveStore} throws if it is in use. */
  public SaveException(String message, @Nullable Throwable cause) {
    this(message, null, null, cause);
  }

  /** Creates an exception with a {@link #file} and an {@link #earlierSave}, which may be null. */
  public SaveException(
      String message,
      @Nullable String file,
      @Nullable SaveInfo earlierSave,
      @Nullable Throwable cause) {
    super(message, cause);
    this.file = file;
    this.earlierSave = earlierSave;
  }

  /** The name of the file that is damaged, missing or unreadable, if that is the trouble. */
  public Optional<String> file() {
    return Optional.ofNullable(file);
  }

  /** If a restore failed for a bad {@link #file}, the newest earlier save that is whole. */
  public Optional<SaveInfo> earlierSave() {
    return Optional.ofNullable(earlierSave);
  }
}
