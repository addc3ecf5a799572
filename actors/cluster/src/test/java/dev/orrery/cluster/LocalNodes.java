package dev.orrery.cluster;

import static org.assertj.core.api.Assertions.catchThrowable;

import dev.orrery.Model;
import dev.orrery.cluster.internal.node.Crashes;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The nodes of one cluster, all in this JVM, each with its own actor system and its own port. */
public final class LocalNodes implements AutoCloseable {
  private final Function<Settings, Simulation> starter;
  private final Settings base;
  private final Map<Simulation, String> addresses = new LinkedHashMap<>();
  private int started;

  public LocalNodes(Function<Settings, Simulation> starter, Settings.Builder settings, int count) {
    this.starter = starter;
    base = settings.set("orrery.cluster.nodes", Integer.toString(count)).build();
    List<String> first = Stream.generate(Ports::nextAddress).limit(count).toList();
    List<CompletableFuture<Simulation>> starting =
        first.stream()
            .map(address -> settingsOf(address, first.get(0)).build())
            .map(own -> inBackground(() -> starter.apply(own)))
            .toList();
    CompletableFuture.allOf(starting.toArray(CompletableFuture[]::new))
        .handle((done, thrown) -> true)
        .join();
    for (int i = 0; i < count; i++) {
      try {
        addresses.put(starting.get(i).join(), first.get(i));
      } catch (CompletionException e) {
        throw (RuntimeException) e.getCause();
      }
    }
  }

  /** Its nodes are called n0, n1 and so on, and n0 has the clock. */
  static LocalNodes of(Model model, Settings.Builder settings, int count) {
    return new LocalNodes(own -> Simulation.start(model, own), settings, count);
  }

  /** Unpaced. */
  public static Settings.Builder settings() {
    return Settings.builder().threads(2).tickRate(0);
  }

  /** Only for a test that crashes a node, since a busy machine can make one look lost so soon. */
  public static Settings.Builder quickToGiveUp() {
    return settings().set("orrery.cluster.lost-after", "3s");
  }

  static <T> CompletableFuture<T> inBackground(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, task -> new Thread(task).start());
  }

  /** Those that are still in the cluster, oldest first. */
  public List<Simulation> all() {
    return List.copyOf(addresses.keySet());
  }

  public Simulation get(int index) {
    return all().get(index);
  }

  /** The settings for one more node. */
  Settings.Builder next() {
    return settingsOf(Ports.nextAddress(), String.join(",", addresses.values()));
  }

  public Simulation join() {
    Settings own = next().build();
    Simulation node = starter.apply(own);
    addresses.put(node, own.config().getString("orrery.cluster.address"));
    return node;
  }

  public void leave(Simulation node) {
    ClusterNode.of(node).leave();
    addresses.remove(node);
  }

  /** Has a node fall silent, with no word to the others. */
  public void crash(Simulation node) {
    addresses.remove(node);
    Crashes.crash(node);
  }

  @Override
  public void close() {
    all().forEach(node -> catchThrowable(node::close));
  }

  private Settings.Builder settingsOf(String address, String seeds) {
    return base.toBuilder()
        .set("orrery.cluster.seeds", seeds)
        .set("orrery.cluster.address", address)
        .set("orrery.cluster.name", "n" + started++);
  }
}
