package dev.orrery.inspector.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import dev.orrery.inspector.internal.view.Rasters;
import dev.orrery.inspector.internal.view.StatusView;
import dev.orrery.runtime.internal.host.SimulationHandle;
import io.micrometer.core.instrument.Tags;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One running inspector. It connects the web server, the routes and their sources of data. */
public final class InspectorServer implements Inspector, SimulationHandle.Resource {
  private static final Logger LOG = LoggerFactory.getLogger(InspectorServer.class);
  private static final String PROMETHEUS_TEXT = "text/plain; version=0.0.4; charset=utf-8";

  private final SimulationHandle handle;
  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final OpenDashboards pages = new OpenDashboards();
  private final SimulationHandle.Resource ending = this::showEnd;
  private final Pictures pictures;
  private final Plotter plotter;
  private final SimulationMeters meters;
  private final WebServer server;

  private InspectorServer(SimulationHandle handle, int port) {
    this.handle = handle;
    InspectorSettings settings = InspectorSettings.of(handle.settings);
    InetSocketAddress address = new InetSocketAddress(settings.resolve(), port);
    AccessControl access = new AccessControl(address, settings.hosts(), settings.token());
    pictures = new Pictures(handle);
    plotter = new Plotter(handle);
    meters = SimulationMeters.bind(handle, registry, Tags.empty(), settings.dimensionLimit());
    try {
      server = new WebServer(address, access, routes(settings));
    } catch (RuntimeException | Error e) {
      meters.close();
      throw e;
    }
  }

  public static Inspector open(SimulationHandle handle, int port) {
    if (port < 0 || port > 65_535) {
      throw new IllegalArgumentException("a port is from 0 to 65535, not " + port);
    }
    InspectorServer inspector = new InspectorServer(handle, port);
    try {
      handle.admit(inspector);
      // The later resource is closed first, while the server still answers.
      handle.admit(inspector.ending);
    } catch (RuntimeException | Error e) {
      inspector.close();
      throw e;
    }
    LOG.info("the inspector is at {}", inspector.uri());
    return inspector;
  }

  /** Takes the final readings, and waits for the open dashboards to fetch them. */
  private void showEnd() {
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

  private List<Route> routes(InspectorSettings settings) {
    StatusView status =
        new StatusView(handle, registry, meters, plotter, settings.token().exists());
    meters.observe(plotter);
    plotter.start();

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
              return new HttpReply(200, PROMETHEUS_TEXT, registry.scrape().getBytes(UTF_8));
            });
    return Stream.of(
            List.of(metrics.oneAtATime(new Semaphore(1, true)), plotter.route()),
            new RuntimeRoutes(handle).routes(),
            List.of(ClusterReport.route(handle)),
            new WorldRoutes(handle, pictures).routes(),
            new ControlRoutes(handle).routes(),
            new Dashboard(status, pictures, pages, new Rasters()).routes())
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
    handle.leave(ending);
    server.close();
    meters.close();
    registry.close();
  }

  @Override
  public String toString() {
    return "inspector at " + uri();
  }
}
