package dev.orrery.inspector;

import dev.orrery.Model;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/**
 * A watched cluster in this JVM. The node "home" has the clock, and one with an odd name is the
 * other.
 */
final class TwoNodes implements AutoCloseable {
  private static final AtomicInteger PORT =
      new AtomicInteger(19_000 + (int) (ProcessHandle.current().pid() % 50) * 20);

  final Watched home;
  final Simulation other;

  TwoNodes(Model model) {
    String seed = "127.0.0.1:" + PORT.getAndIncrement();
    Supplier<Settings.Builder> both =
        () ->
            Watched.settings()
                .set("orrery.cluster.seeds", seed)
                .set("orrery.cluster.nodes", "2")
                .set("orrery.cluster.span-above", "always");
    CompletableFuture<Simulation> second =
        CompletableFuture.supplyAsync(
            () ->
                Simulation.start(
                    model,
                    both.get()
                        .set("orrery.cluster.address", "127.0.0.1:0")
                        .set("orrery.cluster.name", "<b>away</b>")
                        .build()));
    home =
        new Watched(
            model,
            both.get().set("orrery.cluster.address", seed).set("orrery.cluster.name", "home"));
    other = second.join();
  }

  /** In each room, a walker goes on to the next if they travel at all. */
  static Model rooms(int count, boolean travel) {
    Model.Builder model = Watched.model();
    for (int room = 0; room < count; room++) {
      String next = "room-" + (room + 1) % count;
      model.dimension(
          "room-" + room,
          type ->
              type.onCreate(at -> Watched.spawn(at, 1))
                  .onTick(
                      "walk",
                      at ->
                          at.all(Watched.WALKER)
                              .forEach(
                                  walker -> {
                                    walker.add(Watched.N, 1);
                                    if (travel) {
                                      walker.teleportTo(next);
                                    }
                                  })));
    }
    return model.build();
  }

  @Override
  public void close() {
    home.close();
    other.close();
  }
}
