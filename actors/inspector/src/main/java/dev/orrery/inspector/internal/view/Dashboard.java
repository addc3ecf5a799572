package dev.orrery.inspector.internal.view;

import dev.orrery.inspector.internal.http.HttpReply;
import dev.orrery.inspector.internal.http.Rejection;
import dev.orrery.inspector.internal.http.Request;
import dev.orrery.inspector.internal.http.Route;
import dev.orrery.inspector.internal.sample.Pictures;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.inspect.Inspection.FrozenLayer;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The routes of the dashboard's files and data. */
public record Dashboard(
    StatusView status, Pictures pictures, OpenDashboards pages, Rasters rasters) {
  private static final String UPLOT = "META-INF/resources/webjars/uplot/1.6.30/dist/";
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");
  private static final List<String> FILES =
      List.of(
          "dashboard.css",
          "zones.css",
          "icon.svg",
          "main.js",
          "common.js",
          "controls.js",
          "verdict.js",
          "chart.js",
          "plots.js",
          "palette.js",
          "timeline.js",
          "tables.js",
          "live.js",
          "map.js",
          "space.js",
          "zones.js",
          "entities.js");

  public List<Route> routes() {
    List<Route> routes = new ArrayList<>();
    routes.add(file("/", "index.html"));
    FILES.forEach(name -> routes.add(file("/view/" + name, name)));
    Stream.of("uPlot.iife.min.js", "uPlot.min.css")
        .forEach(name -> routes.add(file("/view/" + name, UPLOT + name)));
    routes.add(
        Route.get("/view/status", this::status, "page", "offset", "order")
            .oneAtATime(new Semaphore(1, true)));
    routes.add(Route.get("/view/leave", this::leave, "page"));
    routes.add(Route.get("/view/trace", this::trace, "tick"));
    routes.add(
        Route.get(
                "/view/scene",
                request -> HttpReply.json(PointScene.of(pictures, request)),
                "dimension",
                "x",
                "y",
                "colour",
                "seen")
            .oneAtATime(pictures.turn));
    routes.add(
        Route.get("/view/layer", this::layer, "dimension", "layer", "z", "x", "y")
            .oneAtATime(pictures.turn));
    routes.add(Route.get("/view/zones", this::zones, "dimension").oneAtATime(pictures.turn));
    return routes;
  }

  private HttpReply status(Request request) {
    request.optional("page").ifPresent(pages::visit);
    return HttpReply.json(status.now(request, pages.hasEnded()));
  }

  private HttpReply leave(Request request) {
    pages.leave(request.required("page"));
    return HttpReply.json(Map.of());
  }

  private HttpReply trace(Request request) {
    return HttpReply.json(status.ticks.slowest(request.required("tick")).stream().toList());
  }

  private HttpReply layer(Request request) {
    Pictures.Picture picture = pictures.world();
    String dimension = picture.dimension(request.required("dimension")).name();
    String name = request.required("layer");
    List<String> layers = picture.inspection().layersOf(dimension);
    if (!layers.contains(name)) {
      throw Rejection.unknown("layer", name, layers);
    }
    if (!pictures.canShowLayers(picture, dimension)) {
      throw new Rejection(409, "a cluster does not show the layers of a dimension with keepers");
    }
    int highest = request.whole("z", Integer.MIN_VALUE, Integer.MAX_VALUE, Integer.MAX_VALUE);
    FrozenLayer cells = pictures.layer(picture, dimension, name);
    Optional<SpaceFrame> frame =
        SpaceFrame.of(
            picture.inspection().spacesOf(dimension),
            request.optional("x").orElse(null),
            request.optional("y").orElse(null));
    return HttpReply.json(rasters.of(cells, frame, highest));
  }

  private HttpReply zones(Request request) {
    Pictures.Picture picture = pictures.world();
    String dimension = picture.dimension(request.required("dimension")).name();
    if (!picture.inspection().hasZones(dimension)) {
      throw new Rejection(404, "dimension %s has no zones".formatted(Names.quote(dimension)));
    }
    return HttpReply.json(
        ZoneScene.of(pictures.zones(picture, dimension), pictures.nodeOf(picture, dimension)));
  }

  private static Route file(String path, String resource) {
    String type = TYPES.get(resource.substring(resource.lastIndexOf('.') + 1)) + "; charset=utf-8";
    return Route.get(
        path,
        request -> {
          try (InputStream in = open(resource)) {
            return new HttpReply(200, type, Objects.requireNonNull(in, resource).readAllBytes());
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  /** A class in a named module finds only that module's resources, and uPlot is in another jar. */
  private static @Nullable InputStream open(String resource) {
    return resource.startsWith(UPLOT)
        ? Dashboard.class.getClassLoader().getResourceAsStream(resource)
        : Dashboard.class.getResourceAsStream(resource);
  }
}
