package dev.orrery.inspector.internal.api;

import dev.orrery.DimensionView;
import dev.orrery.Query;
import dev.orrery.Scores;
import dev.orrery.WorldView;
import dev.orrery.inspector.internal.http.HttpReply;
import dev.orrery.inspector.internal.http.Rejection;
import dev.orrery.inspector.internal.http.Request;
import dev.orrery.inspector.internal.http.Route;
import dev.orrery.inspector.internal.sample.Pictures;
import dev.orrery.internal.inspect.Inspection;
import dev.orrery.runtime.internal.host.SimulationHandle;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The world, its dimensions and its scoreboard, from a snapshot. */
public record WorldRoutes(SimulationHandle handle, Pictures pictures) {
  private static final int MAX_DIMENSIONS = 10_000;
  private static final int MAX_NAMES = 1_000;
  private static final int MAX_SCORES = 1_000;
  private static final int FEW_SCORES = 10;

  /** The objectives of one answer share these, and so do its teams. */
  private static final int MAX_ENTRIES = 20_000;

  private record Whole(
      long tick,
      String status,
      long entities,
      int dimensionCount,
      List<Listed> dimensions,
      Common shared) {}

  private record Listed(
      String name,
      String type,
      int entities,
      int pendingJobs,
      boolean asleep,
      @Nullable String quarantine) {}

  private record Common(
      Map<String, @Nullable Object> values,
      Map<String, Object> storages,
      Map<String, Objective> scores) {}

  private record Detail(
      long tick,
      String name,
      String type,
      int pendingJobs,
      boolean asleep,
      @Nullable String quarantine,
      Map<String, Integer> kinds,
      Map<String, @Nullable Object> variables,
      Map<String, Object> storages,
      List<String> layers) {}

  private record Objective(int holders, List<Scores.Entry> top) {}

  private record Team(int size, List<String> members) {}

  private record Board(long tick, Map<String, Objective> objectives, Map<String, Team> teams) {}

  public List<Route> routes() {
    EntityRoutes entities = new EntityRoutes(pictures);
    return Stream.of(
            Route.get("/api/world", this::world, "offset", "limit"),
            Route.get("/api/dimension", this::dimension, "name"),
            Route.get("/api/entities", entities::page, "dimension", "kind", "offset", "limit"),
            Route.get("/api/entity", entities::one, "id"),
            Route.get("/api/scores", this::scores, "objective", "limit"))
        .map(route -> route.oneAtATime(pictures.turn))
        .toList();
  }

  private HttpReply world(Request request) {
    int offset = request.whole("offset", 0, Integer.MAX_VALUE, 0);
    int limit = request.whole("limit", 1, MAX_DIMENSIONS, MAX_DIMENSIONS);
    Pictures.Picture picture = pictures.world();
    WorldView world = picture.world();
    List<DimensionView> dimensions = world.dimensions();
    ValuePreview values = new ValuePreview();
    return HttpReply.json(
        new Whole(
            world.tick(),
            RuntimeRoutes.Health.of(handle).status(),
            world.count(Query.EVERYTHING),
            dimensions.size(),
            dimensions.stream().skip(offset).limit(limit).map(WorldRoutes::listed).toList(),
            new Common(
                values.fields(picture.inspection().variablesOf(null)),
                values.storages(picture.inspection().storagesOf(null)),
                objectives(world, world.objectives(), FEW_SCORES))));
  }

  private static Listed listed(DimensionView dimension) {
    return new Listed(
        dimension.name(),
        dimension.type(),
        dimension.count(Query.EVERYTHING),
        dimension.pendingJobs(),
        dimension.isAsleep(),
        dimension.quarantineReason().orElse(null));
  }

  private HttpReply dimension(Request request) {
    String name = request.required("name");
    Pictures.Picture picture = pictures.world();
    DimensionView dimension = picture.dimension(name);
    Inspection world = picture.inspection();
    Map<String, Integer> kinds = new LinkedHashMap<>();
    picture.kindsIn(dimension).forEach(kind -> kinds.put(kind.name(), dimension.count(kind)));
    ValuePreview values = new ValuePreview();
    return HttpReply.json(
        new Detail(
            picture.world().tick(),
            name,
            dimension.type(),
            dimension.pendingJobs(),
            dimension.isAsleep(),
            dimension.quarantineReason().orElse(null),
            kinds,
            values.fields(world.variablesOf(name)),
            values.storages(world.storagesOf(name)),
            world.layersOf(name)));
  }

  private HttpReply scores(Request request) {
    int limit = request.whole("limit", 1, MAX_SCORES, FEW_SCORES);
    Pictures.Picture picture = pictures.world();
    WorldView world = picture.world();
    List<String> names = request.optional("objective").map(List::of).orElseGet(world::objectives);
    if (names.size() == 1 && !world.objectives().contains(names.get(0))) {
      throw Rejection.unknown("objective", names.get(0), world.objectives());
    }
    return HttpReply.json(
        new Board(world.tick(), objectives(world, names, limit), teams(picture, limit)));
  }

  private static Map<String, Objective> objectives(WorldView world, List<String> names, int limit) {
    Map<String, Objective> objectives = new LinkedHashMap<>();
    for (String name : names.subList(0, Math.min(names.size(), MAX_NAMES))) {
      Scores scores = world.scores(name);
      objectives.put(name, new Objective(scores.size(), scores.top(shareOf(limit, names.size()))));
    }
    return objectives;
  }

  private static Map<String, Team> teams(Pictures.Picture picture, int limit) {
    Map<String, List<String>> members = new LinkedHashMap<>();
    picture.world().teams().names().stream()
        .limit(MAX_NAMES)
        .forEach(name -> members.put(name, new ArrayList<>()));
    picture
        .inspection()
        .forEachTeamMember(
            (holder, team) -> {
              List<String> listed = members.get(team);
              if (listed != null) {
                listed.add(holder);
              }
            });
    int share = shareOf(limit, members.size());
    Map<String, Team> teams = new LinkedHashMap<>();
    members.forEach(
        (name, all) ->
            teams.put(name, new Team(all.size(), all.stream().sorted().limit(share).toList())));
    return teams;
  }

  private static int shareOf(int limit, int names) {
    return Math.min(limit, MAX_ENTRIES / Math.max(1, Math.min(names, MAX_NAMES)));
  }
}
