package dev.orrery.runtime.internal.save;

import dev.orrery.persistence.SaveInfo;
import java.util.concurrent.CompletableFuture;

/** One save that is wanted, by any number of callers. */
public final class Wish {
  /** Completes on the thread that ended the save, so nothing slow may hang on it. */
  public final CompletableFuture<SaveInfo> ended = new CompletableFuture<>();

  /** The host's, which completes after that. */
  public final CompletableFuture<SaveInfo> told = new CompletableFuture<>();

  Wish() {}
}
