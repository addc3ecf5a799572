package dev.orrery.internal.job;

/** A job or an attachment with a name of its own for events, failures and the watchdog. */
public interface Labelled {
  String label();
}
