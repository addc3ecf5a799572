package dev.orrery.persistence;

import java.time.Instant;

/** The description of one save. Only Orrery implements this. */
public interface SaveInfo {
  /** The save's number in its store. A later save has a higher one, and some are skipped. */
  long number();

  /** The last tick that the saved world had finished. */
  long tick();

  /** When the save was made. */
  Instant time();

  /** The {@linkplain dev.orrery.Model.Builder#version version} of the model that made the save. */
  int modelVersion();

  /** How many dimensions the save holds. */
  int dimensions();

  /** How many entities the save holds. */
  long entities();

  /** The compressed bytes that the save needs, some of which it shares with other saves. */
  long bytes();

  /** The compressed bytes that were newly written for this save. */
  long bytesWritten();

  /** Whether a journal continues from this save. */
  boolean hasJournal();
}
