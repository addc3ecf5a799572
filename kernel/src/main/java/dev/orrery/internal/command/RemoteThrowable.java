package dev.orrery.internal.command;

/**
 * Stands in for an exception that another JVM threw. Its class is never loaded by a name from the
 * network.
 */
public interface RemoteThrowable {
  /** The name of the class that was thrown. */
  String className();
}
