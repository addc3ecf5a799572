package dev.orrery.internal.command;

/** Stands for an exception of another JVM, whose class is not loaded here on that JVM's word. */
public interface RemoteThrowable {
  /** The name of the class that was thrown. */
  String className();
}
