package dev.orrery.oracle.zones;

import dev.orrery.Box;
import dev.orrery.Command;
import dev.orrery.Dimension;
import dev.orrery.DimensionBuilder;
import dev.orrery.Field;
import dev.orrery.IntLayer;
import dev.orrery.Kind;
import dev.orrery.Layer;
import dev.orrery.LongField;
import dev.orrery.Model;
import dev.orrery.RefField;
import dev.orrery.World;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Space;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rules of one shape as a real model. */
final class ZonedModel {
  static final LongField TAG = Field.ofLong("tag");
  static final LongField VALUE = Field.ofLong("value");
  static final LongField LAST_PUSH = Field.ofLong("lastPush");
  static final RefField FRIEND = Field.ofRef("friend");
  static final LongField LOG = Field.ofLong("log");
  static final String TALLY = "tally";

  /** Drawn from the world's streams. The oracle has none, so only the hashes compare it. */
  static final LongField LUCK = Field.ofLong("luck");

  private static final Map<Shape, ZonedModel> BY_SHAPE = new ConcurrentHashMap<>();

  final GridSpace space;
  final IntLayer soil;
  final List<Kind> kinds;
  final Model model;

  record Report(long number) {}

  record Bell(long key) {}

  /** It throws only once the work's travellers have landed, so that is undone too. */
  record Errand(long seed, Task task) implements Command<Long> {
    @Override
    public Long run(World world) {
      return failIfAsked(task, world.run(new Work(seed, task.dimension(), task.key())));
    }
  }

  record Work(long seed, String dimension, long key) implements Command.InDimension<Long> {
    @Override
    public Long runIn(Dimension dim) {
      Shape shape = Shape.of(seed);
      return new WholeRules(shape).meddle(new RealLand(of(shape), dim), key);
    }
  }

  private ZonedModel(Shape shape) {
    boolean isUnbounded = shape.edge() == Shape.Edge.UNBOUNDED;
    GridSpace grid =
        isUnbounded
            ? Space.unboundedGrid("land")
            : Space.grid("land", shape.width(), shape.height());
    space = shape.edge() == Shape.Edge.WRAPPING ? grid.wrapping() : grid;
    soil = Layer.ofInts("soil", isUnbounded ? Box.PLANE : Box.sized(shape.width(), shape.height()));
    kinds = Stream.of(Sort.values()).map(this::kindOf).toList();
    WholeRules rules = new WholeRules(shape);
    model =
        Model.builder()
            .kinds(kinds.toArray(Kind[]::new))
            .objectives(TALLY)
            .commands(Errand.class, Work.class)
            .onEntityTimer(
                Bell.class,
                (dim, entity, bell) -> {
                  RealLand land = land(dim);
                  rules.ring(land, land.bodyOf(entity), bell.key);
                })
            .dimensionType("zoned", d -> addWholeHooks(addZones(d, shape), rules))
            .dimension("east", "zoned")
            .dimension("west", "zoned")
            .dimension("inn", d -> addWholeHooks(d, rules))
            .build();
  }

  /** A command holds only values, so it finds its model here. */
  static ZonedModel of(Shape shape) {
    return BY_SHAPE.computeIfAbsent(shape, ZonedModel::new);
  }

  private Kind kindOf(Sort sort) {
    return sort == Sort.FLEA
        ? Kind.of(sort.name(), TAG, VALUE, LAST_PUSH, FRIEND, LUCK)
        : Kind.of(sort.name(), space, TAG, VALUE, LAST_PUSH, FRIEND, LUCK);
  }

  private DimensionBuilder addZones(DimensionBuilder d, Shape shape) {
    ZoneRules rules = new ZoneRules(shape);
    d.zones(space, shape.size(), Shape.REACH);
    if (shape.hasKeepers()) {
      d.keepers(kinds.get(Sort.SCOUT.ordinal()), shape.keeperDistance());
    }
    if (shape.generates()) {
      d.onGenerate((dim, zone, seed) -> rules.generate(land(dim), zone));
    }
    IntStream.range(0, ZoneRules.HOOKS)
        .forEach(hook -> d.onTick(dim -> rules.tick(land(dim), hook)));
    return d;
  }

  private void addWholeHooks(DimensionBuilder d, WholeRules rules) {
    d.variables(LOG)
        .layers(soil)
        .onCreate(dim -> rules.create(land(dim)))
        .oncePerTick(dim -> rules.tick(land(dim)))
        .onMessage(Report.class, (dim, report) -> land(dim).log(report.number))
        .onMessage(
            Task.class, (dim, task) -> failIfAsked(task, rules.meddle(land(dim), task.key())))
        .onArrival(
            (dim, entity) -> {
              RealLand land = land(dim);
              rules.arrive(land, land.bodyOf(entity));
            });
  }

  private RealLand land(Dimension dim) {
    return new RealLand(this, dim);
  }

  private static long failIfAsked(Task task, long result) {
    if (task.fails()) {
      throw new Planned(result);
    }
    return result;
  }
}
