package dev.orrery.samples.bench;

import dev.orrery.Model;
import dev.orrery.inspector.Inspector;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.samples.Portals;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Ticks one portals world by turns: unwatched, scraped, and with a dashboard's requests as well.
 */
final class WatchTrial {
  private static final int WARM_UP_SERVERS = Trials.rounds(10, 50);
  private static final int WARM_UP_ROUNDS = Trials.rounds(0, 1);
  private static final int ROUNDS = Trials.rounds(1, 8);

  /** As long as {@code snapshot-every}, so that a turn has its true share of those snapshots. */
  private static final long TURN_NANOS = TimeUnit.SECONDS.toNanos(5);

  /** Each path, and the milliseconds between two requests for it. */
  private static final Map<String, Integer> SCRAPER = Map.of("metrics", 1000);

  private static final Map<String, Integer> PAGE =
      Map.of(
          "metrics", 1000,
          "view/status", 500,
          "view/scene?dimension=realm-0", 250,
          "api/entity?id=7:1", 500,
          "view/layer?dimension=realm-0&layer=blocks", 1000);

  private WatchTrial() {}

  public static void main(String[] args) {
    Model model = new Portals(8, 100_000, 0.001).model();
    try (Simulation simulation = Simulation.start(model, Settings.builder().threads(2).build())) {
      warmUp(simulation);
      for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
        // The baseline is in the middle, and the others change sides, so that a drift favours none.
        boolean scraperFirst = round % 2 == 0;
        double before = watched(simulation, scraperFirst ? SCRAPER : PAGE);
        double baseline = millisATick(simulation);
        double after = watched(simulation, scraperFirst ? PAGE : SCRAPER);
        if (round >= 0) {
          Trials.report("metrics", scraperFirst ? before : after, baseline);
          Trials.report("dashboard", scraperFirst ? after : before, baseline);
        }
      }
    }
  }

  /** A turn has too few requests for the compiler ever to be done with them. */
  private static void warmUp(Simulation simulation) {
    for (int i = 0; i < WARM_UP_SERVERS; i++) {
      try (Inspector inspector = Inspector.serve(simulation, 0)) {
        simulation.step(10);
        PAGE.keySet().stream()
            .flatMap(path -> Collections.nCopies(4, inspector.uri().resolve(path)).stream())
            .forEach(WatchTrial::fetch);
      }
    }
  }

  private static double watched(Simulation simulation, Map<String, Integer> paths) {
    ScheduledExecutorService client = Executors.newSingleThreadScheduledExecutor();
    try (Inspector inspector = Inspector.serve(simulation, 0)) {
      Set<String> answered = ConcurrentHashMap.newKeySet();
      List<Future<?>> requests = new ArrayList<>();
      paths.forEach(
          (path, period) ->
              requests.add(
                  client.scheduleAtFixedRate(
                      () -> {
                        fetch(inspector.uri().resolve(path));
                        answered.add(path);
                      },
                      period / 2,
                      period,
                      TimeUnit.MILLISECONDS)));
      double millis = millisATick(simulation);
      Duel.check(requests.stream().noneMatch(Future::isDone), "a request has failed");
      Duel.check(!answered.isEmpty(), "no request was answered");
      return millis;
    } finally {
      client.shutdownNow();
    }
  }

  static String fetch(URI uri) {
    try (InputStream in = uri.toURL().openStream()) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static double millisATick(Simulation simulation) {
    long firstTick = simulation.tick();
    long start = System.nanoTime();
    simulation.runUntil(world -> System.nanoTime() - start >= TURN_NANOS);
    return (System.nanoTime() - start) / 1e6 / (simulation.tick() - firstTick);
  }
}
