package dev.orrery.internal.job;

import org.jspecify.annotations.Nullable;

/** Journals the script calls that a limit cut short, so a replay can too. */
public interface CallLimiter {
  /**
   * Numbers an ordinal's calls from 0, afresh for each tick and each command of the host's. With
   * neither a journal nor a replay it is always 0.
   */
  long nextCall(int ordinal);

  /** Notes an aborted call, to be journaled with its tick or command. */
  void aborted(int ordinal, long call, long step, String reason);

  boolean isReplaying();

  /** Whether a journal of format 1 is being replayed. */
  boolean isReplayingFormatOne();

  /** In a replay, how this call was aborted, or null if it was not. */
  @Nullable Abort expected(int ordinal, long call);

  /** How far a call got, and why it went no further. */
  record Abort(long step, String reason) {}
}
