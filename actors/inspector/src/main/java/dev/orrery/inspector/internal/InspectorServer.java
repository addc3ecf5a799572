package dev.orrery.inspector.internal;

import dev.orrery.SimulationException;
import dev.orrery.inspector.Inspector;
import dev.orrery.inspector.internal.api.ClusterReport;
import dev.orrery.inspector.internal.api.Controls;
import dev.orrery.inspector.internal.api.RuntimeRoutes;
import dev.orrery.inspector.internal.api.WorldRoutes;
import dev.orrery.inspector.internal.figure.Plotter;
import dev.orrery.inspector.internal.http.Gate;
import dev.orrery.inspector.internal.http.Reply;
import dev.orrery.inspector.internal.http.Route;
import dev.orrery.inspector.internal.http.WebServer;
import dev.orrery.inspector.internal.metrics.SimulationMeters;
import dev.orrery.inspector.internal.sample.Pictures;
import dev.orrery.inspector.internal.view.Costs;
import dev.orrery.inspector.internal.view.Dashboard;
import dev.orrery.inspector.internal.view.Flows;
import dev.orrery.inspector.internal.view.OpenPages;
import dev.orrery.inspector.internal.view.RecentCommands;
import dev.orrery.inspector.internal.view.StatusView;
import dev.orrery.inspector.internal.view.TickHistory;
import dev.orrery.runtime.internal.host.SimulationHandle;
import dev.orrery.runtime.internal.metrics.Observer;
import dev.orrery.runtime.internal.thread.Daemons;
import io.micrometer.core.instrument.Tags;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One inspector: its routes, and all that feeds them. */
public final class InspectorServer implements Inspector, SimulationHandle.Resource {
  private static final Logger LOG = LoggerFactory.getLogger(InspectorServer.class);
  private static final String PROMETHEUS_TEXT = "text/plain; version=0.0.4; charset=utf-8";

  private final SimulationHandle window;
  private final WebServer server;

  /** What is to be undone, last first. */
  private final Deque<Runnable> closers;

  private InspectorServer(SimulationHandle window, WebServer server, Deque<Runnable> closers) {
    this.window = window;
    this.server = server;
    this.closers = closers;
  }

  public static Inspector open(SimulationHandle window, int port) {
    if (port < 0 || port > 65_535) {
      throw new IllegalArgumentException("a port is from 0 to 65535, not " + port);
    }
    InspectorSettings settings = InspectorSettings.of(window.settings);
    InetSocketAddress address = new InetSocketAddress(settings.resolve(), port);
    Deque<Runnable> closers = new ConcurrentLinkedDeque<>();
    try {
      Gate gate = new Gate(address, settings.hosts(), settings.token());
      OpenPages pages = new OpenPages();
      Pictures pictures = new Pictures(window);
      Plotter plotter = new Plotter(window);
      WebServer server =
          new WebServer(address, gate, routes(window, settings, pages, pictures, plotter, closers));
      closers.push(server::close);
      InspectorServer inspector = new InspectorServer(window, server, closers);
      window.admit(inspector);
      // The later guest is closed first, while the server still answers.
      SimulationHandle.Resource ending = () -> showEnd(window, pages, pictures, plotter);
      window.admit(ending);
      closers.push(() -> window.leave(ending));
      LOG.info("the inspector is at {}", server.uri());
      return inspector;
    } catch (RuntimeException | Error e) {
      closeAll(closers);
      throw e;
    }
  }

  /** Lets the open pages see how the simulation has ended. */
  private static void showEnd(
      SimulationHandle window, OpenPages pages, Pictures pictures, Plotter plotter) {
    SimulationException failure = window.progress().failure();
    // The next clock needs the port at once.
    if (pages.isEmpty() || window.isSuperseded()) {
      return;
    }
    // A failed world may hold half a tick.
    if (failure == null && window.progress().ended.isDone()) {
      window.shards().takeCensus();
      pictures.finish();
      plotter.finish();
    }
    pages.end();
  }

  private static List<Route> routes(
      SimulationHandle window,
      InspectorSettings settings,
      OpenPages pages,
      Pictures pictures,
      Plotter plotter,
      Deque<Runnable> closers) {
    PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    closers.push(registry::close);
    SimulationMeters meters =
        SimulationMeters.bind(window, registry, Tags.empty(), settings.dimensionLimit());
    closers.push(meters::close);

    TickHistory ticks = new TickHistory();
    Flows flows = new Flows();
    RecentCommands commands = new RecentCommands(window.progress());
    for (Observer observer : List.of(ticks, flows, commands, plotter)) {
      window.watch.observers.add(observer);
      closers.push(() -> window.watch.observers.remove(observer));
    }
    plotter.start();

    ScheduledExecutorService timer = Daemons.timer("orrery-inspector-timer");
    closers.push(timer::shutdownNow);
    Costs costs = new Costs(window.watch, registry, commands);
    repeat(timer, Costs.GENERATION, costs::roll);
    // A world that would have to be copied here is only when somebody asks for it.
    settings
        .snapshotEvery()
        .filter(period -> window.shards().sharesPages())
        .ifPresent(
            period -> {
              pictures.renew();
              repeat(timer, period, pictures::renew);
            });

    Route metrics =
        Route.get(
            "/metrics",
            request -> {
              meters.refreshNow();
              return Reply.text(PROMETHEUS_TEXT, registry.scrape());
            });
    return Stream.of(
            List.of(metrics.oneAtATime(new Semaphore(1, true)), plotter.route()),
            new RuntimeRoutes(window).routes(),
            List.of(ClusterReport.route(window)),
            new WorldRoutes(window, pictures).routes(),
            new Controls(window).routes(),
            new Dashboard(
                    new StatusView(
                        window, registry, ticks, flows, costs, plotter, settings.token().exists()),
                    ticks,
                    pictures,
                    pages)
                .routes())
        .flatMap(List::stream)
        .toList();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It runs until its timer is shut down.
  private static void repeat(ScheduledExecutorService timer, Duration period, Runnable work) {
    timer.scheduleWithFixedDelay(work, period.toNanos(), period.toNanos(), TimeUnit.NANOSECONDS);
  }

  @Override
  public URI uri() {
    return server.uri();
  }

  @Override
  public void close() {
    window.leave(this);
    closeAll(closers);
  }

  private static void closeAll(Deque<Runnable> closers) {
    for (Runnable closer = closers.poll(); closer != null; closer = closers.poll()) {
      closer.run();
    }
  }

  @Override
  public String toString() {
    return "inspector at " + uri();
  }
}
