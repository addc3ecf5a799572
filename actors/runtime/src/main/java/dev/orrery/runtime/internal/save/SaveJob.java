package dev.orrery.runtime.internal.save;

import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.SaveInfo;
import dev.orrery.persistence.internal.save.SaveCapture;
import dev.orrery.persistence.internal.save.SaveWriter;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One save's work on the save thread. Each step does nothing if it is done already, or cannot be.
 */
public final class SaveJob {
  private final Function<SaveCapture, SaveWriter.Staged> write;

  private final Consumer<SaveInfo> onSuccess;
  private final Consumer<SaveException> onFailure;

  /** Dropped once it is written, so that the pages which the world has replaced can be freed. */
  private @Nullable SaveCapture snapshot;

  private volatile SaveWriter.@Nullable Staged staged;

  SaveJob(
      Function<SaveCapture, SaveWriter.Staged> write,
      SaveCapture snapshot,
      Consumer<SaveInfo> onSuccess,
      Consumer<SaveException> onFailure) {
    this.write = write;
    this.snapshot = snapshot;

    this.onSuccess = onSuccess;
    this.onFailure = onFailure;
  }

  /** Writes the save, and says whether it now waits for its commit. */
  boolean stage() {
    SaveCapture taken = snapshot;
    snapshot = null;
    try {
      if (taken != null) {

        staged = write.apply(taken);
      }
    } catch (SaveException failure) {
      onFailure.accept(failure);
    }
    return staged != null;
  }

  /** Commits the staged save. The clock takes this step, at a boundary. */
  void commit() {
    SaveWriter.Staged waiting = staged;
    if (waiting != null) {
      waiting.commit();
    }
  }

  void publish() {
    SaveWriter.Staged waiting = staged;
    staged = null;
    try {
      if (waiting != null) {
        onSuccess.accept(waiting.publish());
      }
    } catch (SaveException failure) {
      onFailure.accept(failure);
    }
  }
}
