package dev.orrery.internal.command;

/** Stands in for an exception from another JVM, whose class is never loaded here by name. */
public interface RemoteThrowable {
  /** The name of the class that was thrown. */
  String className();
}
