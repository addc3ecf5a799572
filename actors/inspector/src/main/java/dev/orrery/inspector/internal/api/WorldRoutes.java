package dev.orrery.inspector.internal.api;

import dev.orrery.Scores;
import dev.orrery.WorldView;
import dev.orrery.inspector.internal.http.Rejection;
import dev.orrery.inspector.internal.http.Reply;
import dev.orrery.inspector.internal.http.Request;
import dev.orrery.inspector.internal.http.Route;
import dev.orrery.inspector.internal.sample.Picture;
import dev.orrery.inspector.internal.sample.Pictures;
import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.entity.Contents;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.layer.LayerSpec;
import dev.orrery.internal.snapshot.WorldSnapshot;
import dev.orrery.runtime.internal.host.SimulationHandle;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The world, its dimensions and its scoreboard, from a snapshot. */
public final class WorldRoutes {
  private static final int MAX_DIMENSIONS = 10_000;
  private static final int MAX_NAMES = 1_000;
  private static final int MAX_SCORES = 1_000;
  private static final int FEW_SCORES = 10;

  /** The objectives of one answer share these, and so do its teams. */
  private static final int MAX_ENTRIES = 20_000;

  private final SimulationHandle handle;
  private final Pictures pictures;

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

  public WorldRoutes(SimulationHandle handle, Pictures pictures) {
    this.handle = handle;
    this.pictures = pictures;
  }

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

  private Reply world(Request request) {
    int offset = request.whole("offset", 0, Integer.MAX_VALUE, 0);
    int limit = request.whole("limit", 1, MAX_DIMENSIONS, MAX_DIMENSIONS);
    Picture picture = pictures.world();
    WorldSnapshot world = picture.world();
    Contents shared = world.state.shared().contents;
    Values values = new Values();
    return Reply.json(
        new Whole(
            world.tick(),
            RuntimeRoutes.Health.of(handle).status(),
            picture.dimensions().mapToLong(WorldRoutes::entitiesIn).sum(),
            world.state.dimensions().size(),
            picture.dimensions().skip(offset).limit(limit).map(WorldRoutes::listed).toList(),
            new Common(
                values.fields(shared.population, shared.variables, 0),
                values.storages(shared),
                objectives(world, world.objectives(), FEW_SCORES))));
  }

  private static int entitiesIn(DimensionState dimension) {
    return Picture.tablesOf(dimension).stream().mapToInt(table -> table.rows.size()).sum();
  }

  private static Listed listed(DimensionState dimension) {
    return new Listed(
        dimension.name(),
        dimension.type().name(),
        entitiesIn(dimension),
        dimension.contents().jobs.pending(),
        dimension.contents().asleep,
        dimension.quarantine());
  }

  private Reply dimension(Request request) {
    String name = request.required("name");
    Picture picture = pictures.world();
    DimensionState dimension = picture.dimension(name);
    Contents contents = dimension.contents();
    Map<String, Integer> kinds = new LinkedHashMap<>();
    Picture.tablesOf(dimension).forEach(table -> kinds.put(table.kind.name(), table.rows.size()));
    Values values = new Values();
    return Reply.json(
        new Detail(
            picture.world().tick(),
            name,
            dimension.type().name(),
            contents.jobs.pending(),
            contents.asleep,
            dimension.quarantine(),
            kinds,
            values.fields(contents.population, contents.variables, 0),
            values.storages(contents),
            dimension.type().layers().stream().map(LayerSpec::name).toList()));
  }

  private Reply scores(Request request) {
    int limit = request.whole("limit", 1, MAX_SCORES, FEW_SCORES);
    WorldSnapshot world = pictures.world().world();
    List<String> names = request.optional("objective").map(List::of).orElseGet(world::objectives);
    if (names.size() == 1 && !world.objectives().contains(names.get(0))) {
      throw Rejection.unknown("objective", names.get(0), world.objectives());
    }
    return Reply.json(
        new Board(world.tick(), objectives(world, names, limit), teams(world, limit)));
  }

  private static Map<String, Objective> objectives(WorldView world, List<String> names, int limit) {
    Map<String, Objective> objectives = new LinkedHashMap<>();
    for (String name : names.subList(0, Math.min(names.size(), MAX_NAMES))) {
      Scores scores = world.scores(name);
      objectives.put(name, new Objective(scores.size(), scores.top(shareOf(limit, names.size()))));
    }
    return objectives;
  }

  private static Map<String, Team> teams(WorldSnapshot world, int limit) {
    Map<String, List<String>> members = new LinkedHashMap<>();
    world.teams().names().stream()
        .limit(MAX_NAMES)
        .forEach(name -> members.put(name, new ArrayList<>()));
    KeyedRows rows = world.state.shared().scoreboard.teamByHolder;
    for (int row = 0; row < rows.size(); row++) {
      List<String> team = members.get((String) rows.valueAt(row));
      if (team != null) {
        team.add(rows.keyAt(row));
      }
    }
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
