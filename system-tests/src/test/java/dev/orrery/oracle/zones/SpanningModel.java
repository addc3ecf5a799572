package dev.orrery.oracle.zones;

import dev.orrery.Box;
import dev.orrery.Command;
import dev.orrery.Dimension;
import dev.orrery.DimensionBuilder;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.IntGrid;
import dev.orrery.IntLayer;
import dev.orrery.Kind;
import dev.orrery.Layer;
import dev.orrery.ListField;
import dev.orrery.LongField;
import dev.orrery.MapField;
import dev.orrery.Model;
import dev.orrery.Query;
import dev.orrery.RandomStream;
import dev.orrery.RefField;
import dev.orrery.Scores;
import dev.orrery.machine.Machine;
import dev.orrery.oracle.Dice;
import dev.orrery.runtime.internal.thread.Threads;
import dev.orrery.space.Network;
import dev.orrery.space.Space;
import java.util.ArrayList;
import java.util.List;

/**
 * A random model whose ticks are mostly its zones' turns alone, so that it can span nodes. Each
 * turn mixes all that it reads into its entity, so a stale cell shows in the state hash.
 */
final class SpanningModel {
  static final List<String> DIMENSIONS = List.of("east", "west");

  private static final LongField VALUE = Field.ofLong("value");
  private static final LongField PUSHED = Field.ofLong("pushed");
  private static final RefField FRIEND = Field.ofRef("friend");
  private static final ListField<Entity> MET = Field.ofRefList("met");
  private static final MapField<String, Long> BAG = Field.ofMap("bag", String.class, Long.class);
  private static final LongField LOG = Field.ofLong("log");
  private static final Network KIN = Space.network("kin");
  private static final IntLayer SOIL = Layer.ofInts("soil", new Box(-29, -29, 0, 199, 199, 1));
  private static final String TALLY = "tally";

  /** A turn goes 2 far, and its own zone may have pushed it by 1. */
  private static final int REACH = 3;

  final Model model;

  /** How many zones have run on a node that only helps. */
  int helpedRuns;

  /** How many have run anywhere. */
  int runs;

  private final Terrain terrain;
  private final List<Kind> kinds;
  private final boolean pushes;

  /** The odds against a turn that needs the whole dimension, or 0 for never. */
  private final int rarity;

  record Note(long number) {}

  /** Changes every entity and a cell, from outside the zones. */
  record Stir(String dimension, long key) implements Command.InDimension<Long> {
    @Override
    public Long runIn(Dimension dim) {
      long sum = dim.layer(SOIL).count(Box.sized(60, 60), 0);
      for (Entity entity : dim.all(Query.EVERYTHING)) {
        sum = Land.mix(sum, entity.add(VALUE, key));
      }
      dim.layer(SOIL).set((int) (key & 31), (int) (sum & 31), 0, (int) sum);
      return sum;
    }
  }

  SpanningModel(long seed) {
    Dice dice = new Dice(seed, 11);
    terrain = Terrain.pick(dice, REACH);
    pushes = dice.oneIn(2);
    rarity = dice.among(List.of(0, 0, 4000, 12_000));
    kinds =
        List.of(
            Kind.of("hare", terrain.space(), VALUE, PUSHED, FRIEND, MET),
            Kind.of("fox", terrain.space(), KIN, VALUE, PUSHED, FRIEND, BAG),
            Kind.of("flea", VALUE, FRIEND));
    model =
        Model.builder()
            .kinds(kinds.toArray(Kind[]::new))
            .objectives(TALLY)
            .commands(Stir.class)
            .onEntityTimer(Note.class, (dim, entity, note) -> mark(entity, note.number))
            .dimensionType("zoned", this::addHooks)
            .dimension(DIMENSIONS.get(0), "zoned")
            .dimension(DIMENSIONS.get(1), "zoned")
            .dimension("inn", d -> d.variables(LOG).onMessage(Note.class, SpanningModel::log))
            .build();
  }

  /** Whether no zone ever does what needs the whole dimension. */
  boolean isCalm() {
    return !pushes && rarity == 0;
  }

  private void addHooks(DimensionBuilder d) {
    terrain
        .addZones(d)
        .variables(LOG)
        .layers(SOIL)
        .onCreate(this::create)
        .onMessage(Note.class, (dim, note) -> new Stir(dim.name(), note.number).runIn(dim))
        .onTick(dim -> takeTurns(dim, Query.EVERYTHING, 0))
        .onTick(dim -> takeTurns(dim, kinds.get(1), 1))
        .onTick(this::age);
  }

  private static void log(Dimension dim, Note note) {
    dim.variables().set(LOG, Land.mix(dim.variables().get(LOG), note.number));
  }

  private void create(Dimension dim) {
    RandomStream random = dim.random("create");
    List<Entity> all = new ArrayList<>();
    for (int i = 0; i < terrain.area() / 8; i++) {
      Entity entity = dim.spawn(kinds.get(i % 2));
      terrain.put(
          dim,
          entity,
          random.nextDouble(0, terrain.width()),
          random.nextDouble(0, terrain.height()));
      all.add(entity);
      Entity far = random.pick(all);
      entity.set(FRIEND, far);
      if (entity.has(KIN) && far.has(KIN) && !far.equals(entity)) {
        KIN.connect(entity, far);
      }
      if (random.chance(0.05)) {
        dim.spawn(kinds.get(2)).attachTo(entity);
      }
    }
  }

  private void takeTurns(Dimension dim, Query whose, int hook) {
    runs++;
    helpedRuns += Machine.current().runningUse() == Threads.Use.CLUSTER ? 1 : 0;
    RandomStream random = dim.random("turns");
    Entity anchor = null;
    for (Entity entity : dim.shuffled(whose, random)) {
      Entity friend = entity.get(FRIEND);
      mark(entity, friend == null ? 0 : friend.id().value() + friend.kind().name().length());
      mark(entity, friend != null && friend.isInReach() ? friend.get(VALUE) : 0);
      if (terrain.isPlaced(entity)) {
        look(dim, entity, random, 2 * dim.tick() + hook);
        anchor = entity;
      } else if (entity.mount() != null) {
        mark(entity.mount(), entity.get(VALUE));
      } else if (anchor != null && anchor.isAlive() && terrain.isPlaced(anchor)) {
        entity.changeKind(kinds.get(0));
        terrain.putNear(dim, entity, anchor, random);
      }
    }
    Scores tally = dim.scores(TALLY);
    tally.add("sum", random.nextInt(9));
    tally.min("least", tally.get("sum") % 17);
    dim.send("inn", new Note(Land.mix(tally.get("sum"), random.nextLong())));
  }

  private void look(Dimension dim, Entity entity, RandomStream random, long stage) {
    List<Entity> near = List.copyOf(terrain.around(dim, entity));
    near.forEach(other -> mark(entity, other.get(VALUE)));
    IntGrid soil = dim.layer(SOIL);
    int[] cell = terrain.cellNear(entity, random);
    int z = random.nextInt(2);
    mark(entity, soil.get(cell[0], cell[1], z));
    if (random.chance(0.3)) {
      soil.set(cell[0], cell[1], z, random.nextInt(3) * (int) entity.get(VALUE));
    }
    if (entity.has(MET)) {
      entity.get(MET).forEach(met -> mark(entity, met == null ? 0 : met.id().value()));
    } else {
      mark(entity, entity.get(KIN.edges()).size() + entity.get(BAG).hashCode());
      entity.get(BAG).merge("k" + random.nextInt(3), 1L, Long::sum);
    }
    if (!near.isEmpty()) {
      meet(dim, entity, random.pick(near), random, stage);
    }
    act(dim, entity, random);
  }

  private void meet(Dimension dim, Entity entity, Entity other, RandomStream random, long stage) {
    switch (random.nextInt(16)) {
      case 0, 1 -> other.set(FRIEND, entity);
      case 2 -> entity.set(FRIEND, other.get(FRIEND));
      case 3 -> other.remove();
      case 4 -> other.changeKind(kinds.get(random.nextInt(2)));
      case 5, 6 -> {
        if (other.has(MET)) {
          other.get(MET).add(entity);
        }
      }
      case 7, 8, 9 -> {
        if (pushes && other.get(PUSHED) != stage) {
          other.set(PUSHED, stage);
          terrain.putNear(dim, other, other, random);
        }
      }
      default -> mark(other, entity.get(VALUE));
    }
  }

  private void act(Dimension dim, Entity entity, RandomStream random) {
    if (rarity > 0 && random.nextInt(rarity) == 0) {
      needTheWhole(dim, entity, random);
      return;
    }
    switch (random.nextInt(40)) {
      case 0, 1, 2 -> {
        Entity child = dim.spawn(kinds.get(random.nextInt(3)));
        child.changeKind(kinds.get(random.nextInt(2)));
        terrain.putNear(dim, child, entity, random);
        child.set(FRIEND, entity);
        entity.set(FRIEND, child);
      }
      case 3 -> entity.remove();
      case 4 -> terrain.unplace(entity);
      case 5 -> {
        // It loses its position, and the stand-in on another node must not.
        Entity marker = dim.spawn(kinds.get(0));
        terrain.putNear(dim, marker, entity, random);
        entity.changeKind(kinds.get(2));
        if (terrain.isPlaced(marker) && random.chance(0.7)) {
          entity.changeKind(kinds.get(1));
          terrain.putNear(dim, entity, marker, random);
        }
        marker.remove();
      }
      default -> terrain.putNear(dim, entity, entity, random);
    }
  }

  private void needTheWhole(Dimension dim, Entity entity, RandomStream random) {
    switch (random.nextInt(7)) {
      case 0, 1 -> entity.setTimer(1 + random.nextInt(4), new Note(random.nextLong()));
      case 2, 3 -> dim.spawn(kinds.get(2)).attachTo(entity);
      case 4, 5 -> entity.teleportTo(random.pick(DIMENSIONS));
      default -> throw new Planned(entity.get(VALUE));
    }
  }

  /** Spawns and removals in a loop over slices wait for its end. */
  private void age(Dimension dim) {
    RandomStream random = dim.random("age");
    dim.forEachSlice(
        kinds.get(0),
        slice -> {
          for (Entity hare : slice) {
            int fate = terrain.isPlaced(hare) ? random.nextInt(40) : -1;
            if (fate == 0) {
              hare.remove();
            } else if (fate == 1) {
              terrain.putNear(dim, dim.spawn(kinds.get(0)), hare, random);
            }
          }
        });
  }

  private static void mark(Entity entity, long number) {
    entity.set(VALUE, Land.mix(entity.get(VALUE), number));
  }

  @Override
  public String toString() {
    return "%s, pushes %s, rarity %d".formatted(terrain, pushes, rarity);
  }
}
