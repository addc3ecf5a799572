package dev.orrery.inspector.internal;

import dev.orrery.SimulationException;
import dev.orrery.inspector.Inspector;
import dev.orrery.inspector.internal.api.ClusterReport;
import dev.orrery.inspector.internal.api.ControlRoutes;
import dev.orrery.inspector.internal.api.RuntimeRoutes;
import dev.orrery.inspector.internal.api.WorldRoutes;
import dev.orrery.inspector.internal.figure.Plotter;
import dev.orrery.inspector.internal.http.AccessControl;
import dev.orrery.inspector.internal.http.HttpReply;
import dev.orrery.inspector.internal.http.Route;
import dev.orrery.inspector.internal.http.WebServer;
import dev.orrery.inspector.internal.metrics.SimulationMeters;
import dev.orrery.inspector.internal.sample.Pictures;
import dev.orrery.inspector.internal.view.Dashboard;
import dev.orrery.inspector.internal.view.OpenDashboards;
import dev.orrery.inspector.internal.view.StatusView;
import dev.orrery.inspector.internal.view.TeleportFlows;
import dev.orrery.inspector.internal.view.TickCosts;
import dev.orrery.inspector.internal.view.TickHistory;
import dev.orrery.runtime.internal.host.SimulationHandle;
import dev.orrery.runtime.internal.metrics.Observer;
import io.micrometer.core.instrument.Tags;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One running inspector. It connects the web server, the routes and their sources of data. */
public final class InspectorServer implements Inspector, SimulationHandle.Resource {
  private static final Logger LOG = LoggerFactory.getLogger(InspectorServer.class);
  private static final String PROMETHEUS_TEXT = "text/plain; version=0.0.4; charset=utf-8";

  private final SimulationHandle handle;
  private final WebServer server;

  /** The steps that close the inspector, newest first. */
  private final Deque<Runnable> closers;

  private InspectorServer(SimulationHandle handle, WebServer server, Deque<Runnable> closers) {
    this.handle = handle;
    this.server = server;
    this.closers = closers;
  }

  public static Inspector open(SimulationHandle handle, int port) {
    if (port < 0 || port > 65_535) {
      throw new IllegalArgumentException("a port is from 0 to 65535, not " + port);
    }
    InspectorSettings settings = InspectorSettings.of(handle.settings);
    InetSocketAddress address = new InetSocketAddress(settings.resolve(), port);
    Deque<Runnable> closers = new ConcurrentLinkedDeque<>();
    try {
      AccessControl access = new AccessControl(address, settings.hosts(), settings.token());
      OpenDashboards pages = new OpenDashboards();
      Pictures pictures = new Pictures(handle);
      Plotter plotter = new Plotter(handle);
      WebServer server =
          new WebServer(
              address, access, routes(handle, settings, pages, pictures, plotter, closers));
      closers.push(server::close);
      InspectorServer inspector = new InspectorServer(handle, server, closers);
      handle.admit(inspector);
      // The later resource is closed first, while the server still answers.
      SimulationHandle.Resource ending = () -> showEnd(handle, pages, pictures, plotter);
      handle.admit(ending);
      closers.push(() -> handle.leave(ending));
      LOG.info("the inspector is at {}", server.uri());
      return inspector;
    } catch (RuntimeException | Error e) {
      closeAll(closers);
      throw e;
    }
  }

  /** Takes the final readings, and waits for the open dashboards to fetch them. */
  private static void showEnd(
      SimulationHandle handle, OpenDashboards pages, Pictures pictures, Plotter plotter) {
    SimulationException failure = handle.progress().failure();
    // The next clock needs the port at once.
    if (pages.isEmpty() || handle.isSuperseded()) {
      return;
    }
    // A failed world may hold half a tick.
    if (failure == null && handle.progress().ended.isDone()) {
      handle.shards().takeCensus();
      pictures.finish();
      plotter.finish();
    }
    pages.end();
  }

  private static List<Route> routes(
      SimulationHandle handle,
      InspectorSettings settings,
      OpenDashboards pages,
      Pictures pictures,
      Plotter plotter,
      Deque<Runnable> closers) {
    PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    closers.push(registry::close);
    SimulationMeters meters =
        SimulationMeters.bind(handle, registry, Tags.empty(), settings.dimensionLimit());
    closers.push(meters::close);

    TickHistory ticks = new TickHistory();
    TeleportFlows flows = new TeleportFlows();
    TickCosts costs = new TickCosts(handle, registry);
    for (Observer observer : List.of(ticks, flows, costs, plotter)) {
      handle.metrics.observers.add(observer);
      closers.push(() -> handle.metrics.observers.remove(observer));
    }
    plotter.start();

    meters.repeat(TickCosts.GENERATION, costs::roll);
    // A world that has to be copied here is copied only when somebody asks for it.
    settings
        .snapshotEvery()
        .filter(period -> handle.shards().sharesPages())
        .ifPresent(
            period -> {
              pictures.renew();
              meters.repeat(period, pictures::renew);
            });

    Route metrics =
        Route.get(
            "/metrics",
            request -> {
              meters.refreshNow();
              return HttpReply.text(PROMETHEUS_TEXT, registry.scrape());
            });
    return Stream.of(
            List.of(metrics.oneAtATime(new Semaphore(1, true)), plotter.route()),
            new RuntimeRoutes(handle).routes(),
            List.of(ClusterReport.route(handle)),
            new WorldRoutes(handle, pictures).routes(),
            new ControlRoutes(handle).routes(),
            new Dashboard(
                    new StatusView(
                        handle, registry, ticks, flows, costs, plotter, settings.token().exists()),
                    ticks,
                    pictures,
                    pages)
                .routes())
        .flatMap(List::stream)
        .toList();
  }

  @Override
  public URI uri() {
    return server.uri();
  }

  @Override
  public void close() {
    handle.leave(this);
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
