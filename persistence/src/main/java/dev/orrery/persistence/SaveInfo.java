package dev.orrery.persistence;

import java.time.Instant;

/** One save. Only Orrery implements this. */
public interface SaveInfo {
  /**
   * Its place among the saves of its store. A later one has a higher number, and some are skipped.
   */
  long number();

  /** The last tick that its world had finished. */
  long tick();

  /** When it was made. */
  Instant time();

  /** The {@linkplain dev.orrery.Model.Builder#version version} of the model that made it. */
  int modelVersion();

  /** How many dimensions it holds. */
  int dimensions();

  /** How many entities it holds. */
  long entities();

  /** The compressed bytes that it needs, some of which it shares with other saves. */
  long bytes();

  /** The compressed bytes that making it wrote. */
  long bytesWritten();

  /** Whether a journal goes on from it. */
  boolean hasJournal();
}
