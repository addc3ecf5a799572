package dev.orrery.cluster.internal.node;

import dev.orrery.runtime.Simulation;

/** Stops a node within this JVM, which no user can. Tests in separate JVMs kill theirs. */
public final class Crashes {
  private Crashes() {}

  public static void crash(Simulation simulation) {
    Node node = (Node) fieldOf(fieldOf(simulation, "calls"), "home");
    node.cutOff();
    node.whenDown().join();
  }

  private static Object fieldOf(Object owner, String name) {
    try {
      java.lang.reflect.Field field = owner.getClass().getDeclaredField(name);
      field.setAccessible(true);
      return field.get(owner);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(name, e);
    }
  }
}
