package dev.orrery.runtime.internal.save;

import dev.orrery.Box;
import dev.orrery.IntLayer;
import dev.orrery.Kind;
import dev.orrery.Layer;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.Storage;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Takes snapshots of a toy world, once in a JVM. Saves alone are too rare to get that code loaded
 * and compiled in time, and the tick would wait several times as long for each.
 */
final class SnapshotWarmUp {
  /** HotSpot compiles a method after 200 calls. */
  private static final int SNAPSHOTS = 400;

  private static final AtomicBoolean DONE = new AtomicBoolean();

  private SnapshotWarmUp() {}

  static void runOnce() {
    if (DONE.getAndSet(true)) {
      return;
    }
    Kind kind = Kind.of("toy");
    IntLayer layer = Layer.ofBytes("toy", Box.sized(1, 1));
    Model model =
        Model.builder()
            .kinds(kind)
            .objectives("toy")
            .dimension(
                "toy",
                d ->
                    d.layers(layer)
                        .storages(Storage.of("toy", String.class))
                        .onTick(
                            dim -> {
                              dim.spawn(kind);
                              dim.layer(layer).set(0, 0, 1);
                            }))
            .build();
    try (LocalSimulation world = LocalSimulation.start(model)) {
      for (int i = 0; i < SNAPSHOTS; i++) {
        world.step();
        world.snapshot();
      }
    }
  }
}
