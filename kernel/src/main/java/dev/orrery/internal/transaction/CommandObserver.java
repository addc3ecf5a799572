package dev.orrery.internal.transaction;

import dev.orrery.LocalWorld;
import dev.orrery.internal.teleport.PackedTree;

/** Hears what one command does to entities, in parts that are undone later too. */
public interface CommandObserver {
  /** The command's own code is about to run in the dimension of that ordinal. */
  void entered(int ordinal);

  void tookOut(PackedTree tree);

  /** Starts to observe the command that has this world. */
  default void observe(LocalWorld world) {
    ((WorldContext) world).observer = this;
  }
}
