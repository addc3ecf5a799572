package dev.orrery.samples.bench;

import dev.orrery.samples.bench.wide.Workload;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One row of {@code samples/run bench}.
 *
 * @param isRatio whether it is our figure over a baseline's, and not a count of bytes
 * @param target the most that it should be, if it has a target
 * @param measure takes whether to be quick
 */
public record Bench(
    String name, boolean isRatio, OptionalDouble target, Function<Boolean, Measurement> measure) {
  private static final OptionalDouble NO_TARGET = OptionalDouble.empty();
  private static final String SLICES = "slices";
  private static final String HANDLES = "handles";
  private static final String SNAPSHOT = "afterSnapshot";

  /** Every row, in the order of the table. */
  public static List<Bench> all() {
    return Stream.of(
            ofPeers(),
            ofScale(),
            ofTicks(),
            ofHosts(),
            ofStudies(),
            ofWorkloads(),
            ofLua(),
            ofWatching(),
            ofSaves(),
            ofJournal(),
            ofClusters())
        .flatMap(List::stream)
        .toList();
  }

  /** Whether it takes minutes even once: it has one of the largest worlds, or several JVMs. */
  public boolean isHuge() {
    return name.matches(".*-huge.*|standard-mean|zones-.*|(save|load|lz4)-.*-large|cluster-.*");
  }

  private static List<Bench> ofPeers() {
    List<Bench> rows = ofStandardModels();
    Trials birds = new Trials(CoresTrial.class, 2, "murmuration");
    rows.add(figure("one-dimension", OptionalDouble.of(1 / 1.7), birds, "time", "ms"));
    rows.add(figure("serial-share", NO_TARGET, birds, "serial", "ms"));
    for (String world : List.of("flocking", "wolfsheep", "crowd")) {
      Trials zones = new Trials(CoresTrial.class, 2, world);
      OptionalDouble target = OptionalDouble.of(world.equals("crowd") ? 0.62 : 0.56);
      rows.add(figure("zones-" + world + "-cores", target, zones, "time", "ms"));
      rows.add(figure("zones-" + world + "-serial", NO_TARGET, zones, "serial", "ms"));
      for (String figure : List.of("imbalance-16", "imbalance-64")) {
        rows.add(figure("zones-" + world + "-" + figure, NO_TARGET, zones, figure, "ms"));
      }
    }
    for (String world : List.of("flocking", "wolfsheep")) {
      Trials nodes = new Trials(SpanTrial.class, 1, world);
      rows.add(figure("zones-" + world + "-bytes", OptionalDouble.of(2.2), nodes, "bytes", "kB"));
      rows.add(figure("zones-" + world + "-node", NO_TARGET, nodes, "cpu", "ms"));
    }
    Trials sleepers = new Trials(SleepingZonesTrial.class, 2);
    rows.add(figure("zones-asleep", OptionalDouble.of(1.2), sleepers, "time", "us"));
    Trials paged = Trials.inSmallHeap(FrontierTrial.class, FrontierTrial.TERRAIN_MB / 10, "auto");
    Trials inMemory = new Trials(FrontierTrial.class, 6, "6GiB");
    rows.add(
        new Bench(
            "zones-paging",
            true,
            OptionalDouble.of(1.5),
            quick -> paged.over(inMemory, quick, "p99", "us")));
    Trials ecs = new Trials(EcsTrial.class, 2);
    rows.add(figure("ecs", OptionalDouble.of(0.5), ecs, "faster", "ms"));
    rows.add(figure("ecs-artemis", NO_TARGET, ecs, "artemis", "ms"));
    rows.add(figure("ecs-dominion", NO_TARGET, ecs, "dominion", "ms"));
    rows.add(
        ratio("many-dimensions", OptionalDouble.of(1 / 1.5), PhaserDuel.class, PhaserDuel.TICKS));
    rows.add(ratio("sleeping", OptionalDouble.of(1.2), SleepDuel.class, SleepDuel.TICKS));
    return rows;
  }

  private static List<Bench> ofStandardModels() {
    List<Bench> rows = new ArrayList<>();
    List<Bench> nine = new ArrayList<>();
    for (String model : List.of("schelling", "flocking", "wolfsheep")) {
      for (String size : List.of("small", "large", "huge")) {
        boolean isHuge = size.equals("huge");
        // In a smaller heap, the collector slows MASON's huge runs down.
        Trials trials = new Trials(StandardTrial.class, isHuge ? 6 : 1, model, size);
        String name = model + "-" + size;
        Bench overMason = figure(name, OptionalDouble.of(0.75), trials, "listed", "ms");
        nine.add(overMason);
        rows.add(overMason);
        if (!isHuge) {
          rows.add(figure(name + "-scheduled", NO_TARGET, trials, "scheduled", "ms"));
        }
        rows.add(figure(name + "-arrays", NO_TARGET, trials, "arrays", "ms"));
        if (isHuge && !model.equals("schelling")) {
          boolean isFlock = model.equals("flocking");
          OptionalDouble ofMason = OptionalDouble.of(isFlock ? 0.07 : 0.125);
          OptionalDouble ofArrays = OptionalDouble.of(isFlock ? 0.25 : 1);
          rows.add(figure("zones-" + model, ofMason, trials, "zones-listed", "ms"));
          rows.add(figure("zones-" + model + "-arrays", ofArrays, trials, "zones-arrays", "ms"));
        }
      }
    }
    rows.add(
        new Bench(
            "standard-mean",
            true,
            OptionalDouble.of(0.4),
            quick ->
                Measurement.geometricMean(
                    nine.stream().map(row -> row.measure.apply(quick)).toList())));
    return rows;
  }

  private static List<Bench> ofScale() {
    List<Bench> rows = new ArrayList<>();
    OptionalDouble linear = OptionalDouble.of(1.3);
    for (String what : List.of("entities", "dimensions")) {
      Trials trials = new Trials(ScaleTrial.class, 3, what);
      List<Integer> sizes = what.equals("entities") ? ScaleTrial.ENTITIES : ScaleTrial.DIMENSIONS;
      for (int size : sizes.subList(1, sizes.size())) {
        String name = what + "-" + size;
        rows.add(figure(name, linear, trials, "time-" + size, "ns"));
        rows.add(figure(name + "-heap", linear, trials, "heap-" + size, "bytes"));
      }
    }
    return rows;
  }

  private static Bench figure(
      String name, OptionalDouble target, Trials trials, String figure, String unit) {
    return new Bench(name, true, target, quick -> trials.ratio(quick, figure, unit));
  }

  private static List<Bench> ofStudies() {
    OptionalDouble linear = OptionalDouble.of(13);
    Trials queries = new Trials(QueryAllocation.class, 1);
    return List.of(
        ratio("start-close", OptionalDouble.of(1), StartDuel.class, StartDuel.STARTS),
        ratio("tenfold-schelling", linear, CrowdDuel.class, CrowdDuel.TICKS),
        ratio("tenfold-flocking", linear, CrowdDuel.class, CrowdDuel.TICKS, "flocking"),
        ratio("tenfold-wolfsheep", linear, CrowdDuel.class, CrowdDuel.TICKS, "wolves"),
        ratio("tenfold-nearest", linear, CrowdDuel.class, CrowdDuel.TICKS, "nearest"),
        new Bench(
            "query-allocation",
            false,
            OptionalDouble.of(1),
            quick -> queries.difference(quick, "bytes", "bytes for each query")));
  }

  private static List<Bench> ofWorkloads() {
    Trials trials = new Trials(WideTrial.class, 2);
    return Workload.all().stream()
        .flatMap(each -> Stream.of(each.name() + "-small", each.name() + "-large"))
        .map(name -> figure("wide-" + name, NO_TARGET, trials, name, "us"))
        .toList();
  }

  private static List<Bench> ofLua() {
    List<Bench> rows = new ArrayList<>();
    for (String script : List.of("job", "numbers", "paths", "words", "lists")) {
      Trials trials = new Trials(LuaTrial.class, 2, script);
      OptionalDouble target =
          script.equals("lists") ? NO_TARGET : OptionalDouble.of(script.equals("job") ? 3 : 1.3);
      rows.add(new Bench("lua-" + script, true, target, q -> trials.ratio(q, "lua51", "ms")));
      rows.add(
          new Bench("luajit-" + script, true, NO_TARGET, q -> trials.ratio(q, "luajit", "ms")));
    }
    Trials churn = new Trials(LuaChurn.class, 1);
    rows.add(
        new Bench(
            "lua-memory",
            false,
            OptionalDouble.of(8),
            quick ->
                Files.exists(LuaChurn.STATUS)
                    ? churn.difference(quick, "held", "MB after a million more jobs")
                    : Measurement.notRun("it needs Linux")));
    return rows;
  }

  private static List<Bench> ofClusters() {
    List<Bench> rows = new ArrayList<>();
    for (int nodes = 1; nodes <= 3; nodes++) {
      Trials trials = new Trials(ClusterTrial.class, 1, Integer.toString(nodes));
      rows.add(figure("cluster-tick-" + nodes, OptionalDouble.of(2), trials, "tick", "us"));
      rows.add(
          figure("cluster-teleports-" + nodes, OptionalDouble.of(2), trials, "teleports", "us"));
      rows.add(figure("cluster-cpu-" + nodes, NO_TARGET, trials, "tick-cpu", "us"));
      if (nodes > 1) {
        rows.add(figure("cluster-reliable-" + nodes, NO_TARGET, trials, "reliable", "us"));
        rows.add(
            figure("cluster-reliable-bare-" + nodes, NO_TARGET, trials, "reliable-bare", "us"));
      }
    }
    return rows;
  }

  private static List<Bench> ofWatching() {
    Trials trials = new Trials(WatchTrial.class, 1);
    return List.of(
        new Bench("metrics", true, OptionalDouble.of(1.02), q -> trials.ratio(q, "metrics", "ms")),
        new Bench(
            "dashboard", true, OptionalDouble.of(1.05), q -> trials.ratio(q, "dashboard", "ms")));
  }

  private static List<Bench> ofSaves() {
    List<Bench> rows = new ArrayList<>();
    for (SaveWorld world : SaveWorld.values()) {
      String end = world == SaveWorld.TERRAIN ? "" : "-" + world.name().toLowerCase(Locale.ROOT);
      Trials trials = new Trials(SaveTrial.class, world.heapGb, world.name());
      BiFunction<String, String, Function<Boolean, Measurement>> figure =
          (name, unit) -> quick -> trials.ratio(quick, name, unit);
      rows.add(
          new Bench(
              "save-pause" + end, true, OptionalDouble.of(0.005), figure.apply("pause", "ms")));
      rows.add(
          new Bench("save-tick" + end, true, OptionalDouble.of(2.5), figure.apply("tick", "ms")));
      rows.add(new Bench("lz4-tick" + end, true, NO_TARGET, figure.apply("lz4-tick", "ms")));
      rows.add(
          new Bench("save-time" + end, true, OptionalDouble.of(1.5), figure.apply("save", "ms")));
      rows.add(
          new Bench("load-time" + end, true, OptionalDouble.of(1.5), figure.apply("load", "ms")));
      rows.add(new Bench("save-heap" + end, true, NO_TARGET, figure.apply("heap", "MB")));
      if (world == SaveWorld.TERRAIN) {
        rows.add(new Bench("first-save-pause", true, NO_TARGET, figure.apply("first-pause", "ms")));
        rows.add(new Bench("first-save-tick", true, NO_TARGET, figure.apply("first-tick", "ms")));
      }
      if (world.terrainMb > 0) {
        rows.add(
            new Bench(
                "save-increment" + end,
                true,
                OptionalDouble.of(0.03),
                figure.apply("increment", "MB")));
      }
    }
    return rows;
  }

  private static List<Bench> ofJournal() {
    Trials trials = new Trials(JournalTrial.class, 1);
    return List.of(
        figure("save-folder", OptionalDouble.of(1.25), trials, "portals", "ms"),
        figure("durable-send", NO_TARGET, trials, "send", "us"));
  }

  private static List<Bench> ofTicks() {
    return List.of(
        ratio("barrier", OptionalDouble.of(2), BarrierDuel.class, BarrierDuel.TICKS),
        ratio("two-cores", OptionalDouble.of(0.54), TwoCoresDuel.class, TwoCoresDuel.TICKS),
        ratio("slices", OptionalDouble.of(1.15), MoveDuel.class, MoveDuel.TICKS, SLICES),
        ratio("handles", OptionalDouble.of(1.5), MoveDuel.class, MoveDuel.TICKS, HANDLES),
        ratio(
            "handles-in-slices",
            OptionalDouble.of(2),
            MoveDuel.class,
            MoveDuel.TICKS,
            HANDLES,
            SLICES),
        ratio("teleport", OptionalDouble.of(3), TeleportDuel.class, TeleportDuel.TICKS),
        ratio("score", OptionalDouble.of(1), ScoreDuel.class, ScoreDuel.TICKS),
        ratio("score-once", OptionalDouble.of(1), ScoreDuel.class, ScoreDuel.TICKS, "once"),
        ratio(
            "score-once-few",
            OptionalDouble.of(1),
            ScoreDuel.class,
            ScoreDuel.TICKS,
            "once",
            "few"),
        ratio("score-million", OptionalDouble.of(1), ScoreDuel.class, ScoreDuel.TICKS, "million"),
        ratio("boundary-million", NO_TARGET, BoundaryDuel.class, BoundaryDuel.TICKS),
        ratio("command-million", NO_TARGET, CommandDuel.class, CommandDuel.TICKS),
        ratio(
            "two-cores-portals",
            OptionalDouble.of(0.55),
            TwoCoresDuel.class,
            TwoCoresDuel.TICKS,
            "portals"),
        ratio("slices-after-snapshot", NO_TARGET, MoveDuel.class, MoveDuel.TICKS, SLICES, SNAPSHOT),
        ratio(
            "handles-after-snapshot",
            OptionalDouble.of(3.6),
            MoveDuel.class,
            MoveDuel.TICKS,
            HANDLES,
            SNAPSHOT),
        new Bench(
            "handles-between-snapshots", true, OptionalDouble.of(1.1), Bench::betweenSnapshots),
        ratio(
            "teleport-after-snapshot", NO_TARGET, TeleportDuel.class, TeleportDuel.TICKS, SNAPSHOT),
        bytes(
            "entity-bytes",
            32,
            "bytes for each entity, beyond its fields",
            Footprint::bytesBeyondFields),
        bytes(
            "slice-allocation",
            1,
            "bytes allocated for each entity and tick",
            Footprint::sliceAllocation),
        bytes(
            "command-allocation",
            16_384,
            "bytes allocated for each command",
            Footprint::commandAllocation));
  }

  /** A snapshot changes how a whole JVM compiles its loops, so the two sides cannot share one. */
  private static List<Bench> ofHosts() {
    return List.of(
        ratio(
            "host-messages", OptionalDouble.of(2.5), HostMessageDuel.class, HostMessageDuel.TICKS),
        ratio("host-replies", OptionalDouble.of(1.2), HostReplyDuel.class, HostReplyDuel.TICKS),
        ratio("views", OptionalDouble.of(0.5), ViewDuel.class, ViewDuel.TICKS),
        ratio("views-unseen", OptionalDouble.of(1.1), UnseenDuel.class, UnseenDuel.TICKS),
        ratio(
            "views-unseen-moving",
            OptionalDouble.of(1.1),
            UnseenDuel.class,
            UnseenDuel.TICKS,
            "moving"));
  }

  private static Measurement betweenSnapshots(boolean quick) {
    Measurement after =
        DuelRunner.run(quick, MoveDuel.class, MoveDuel.TICKS, HANDLES, "betweenSnapshots");
    double never = DuelRunner.run(quick, MoveDuel.class, MoveDuel.TICKS, HANDLES).value();
    return new Measurement(
        after.value() / never,
        after.low() / never,
        after.high() / never,
        String.format(Locale.ROOT, "%.2f times the arrays, against %.2f", after.value(), never));
  }

  private static Bench ratio(
      String name, OptionalDouble target, Class<? extends Duel> duel, int ticks, String... flags) {
    return new Bench(name, true, target, quick -> DuelRunner.run(quick, duel, ticks, flags));
  }

  private static Bench bytes(String name, double target, String unit, DoubleSupplier count) {
    return new Bench(
        name,
        false,
        OptionalDouble.of(target),
        quick -> {
          double bytes = count.getAsDouble();
          return new Measurement(bytes, bytes, bytes, unit);
        });
  }
}
