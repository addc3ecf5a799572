package dev.orrery.space;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Admission;
import dev.orrery.Dimension;
import dev.orrery.DimensionView;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.Kind;
import dev.orrery.LocalSimulation;
import dev.orrery.LocalWorld;
import dev.orrery.LongField;
import dev.orrery.Model;
import dev.orrery.Query;
import dev.orrery.RandomStream;
import dev.orrery.Snapshot;
import dev.orrery.WorldView;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;

/**
 * Two dimensions whose entities spawn, move, die, change kind and travel at random, in hooks, slice
 * loops and commands that fail. A subclass moves them in its space, and checks its queries.
 */
abstract class Churn {
  /** Takes in what the queries find, so that the state hash covers their order. */
  static final LongField SEEN = Field.ofLong("seen");

  private static final IntField TAG = Field.ofInt("tag");
  private static final int TICKS = 12;

  final Kind ant;
  final Kind bee;
  final Kind rock = Kind.of("rock", TAG);
  private final Space space;
  private final int size;

  Churn(Space space, int size) {
    this.space = space;
    this.size = size;
    ant = Kind.of("ant", space);
    bee = Kind.of("bee", TAG, space);
  }

  abstract void move(Dimension dim, Entity entity, RandomStream random);

  /** Holds each query equal to brute force, and returns what some of them found. */
  abstract List<?> check(DimensionView dim, RandomStream random);

  void resize(Dimension dim, RandomStream random) {}

  /** An entity is about to be removed, or to become a kind that is not in the space. */
  void quitting(Entity entity) {}

  /** Takes back, outside the world, what a failed command has done. */
  Runnable undoer() {
    return () -> {};
  }

  /** The final state hash. With restores, each tick goes on from a snapshot, with no index. */
  final String run(long seed, boolean restores) {
    Model model =
        Model.builder()
            .kinds(ant, rock, bee)
            .dimensionType(
                "t",
                d ->
                    d.variables(SEEN)
                        .onCreate(dim -> resize(dim, dim.random("size")))
                        .onTick(dim -> churn(dim, dim.random("churn"), size))
                        .admit(
                            (dim, entity, source) ->
                                entity.id().value() % 4 == 0
                                    ? Admission.refuse("no")
                                    : Admission.ADMIT))
            .dimension("a", "t")
            .dimension("b", "t")
            .build();
    LocalSimulation world = LocalSimulation.start(model, seed);
    for (int tick = 0; tick < TICKS; tick++) {
      world.step();
      if (!restores) {
        failACommand(world);
      }
      world.executeLocal(all -> all.in("b", dim -> churn(dim, dim.random("command"), 8)));
      world.executeLocal(Churn::carryOneOver);
      if (restores) {
        Snapshot snapshot = world.snapshot();
        world.executeLocal(
            all -> {
              RandomStream random = all.random("look");
              snapshot.dimensions().forEach(dim -> check(dim, random));
              return null;
            });
        world = LocalSimulation.start(snapshot);
      }
    }
    assertThat(world.snapshot().count(Query.having(space))).isPositive();
    return world.snapshot().stateHash();
  }

  private void failACommand(LocalSimulation world) {
    String before = world.read(WorldView::stateHash);
    Runnable undo = undoer();
    LocalSimulation live = world;
    assertThatThrownBy(
            () ->
                live.executeLocal(
                    all -> {
                      all.in("a", dim -> churn(dim, dim.random("doomed"), size));
                      all.in("b", dim -> churn(dim, dim.random("doomed"), size));
                      carryOneOver(all);
                      throw new IllegalStateException("as planned");
                    }))
        .hasMessageContaining("as planned");
    undo.run();
    assertThat(world.<String>read(WorldView::stateHash)).isEqualTo(before);
  }

  private static Void carryOneOver(LocalWorld world) {
    EntityId id = world.in("a", dim -> dim.all(Query.EVERYTHING).iterator().next().id());
    world.putBack(world.takeOut(id), "b");
    return null;
  }

  private Void churn(Dimension dim, RandomStream random, int steps) {
    for (int step = 0; step < steps; step++) {
      List<Entity> all = List.copyOf(dim.all(Query.EVERYTHING));
      int act = all.size() < size / 2 ? 0 : random.nextInt(20);
      if (act < 4) {
        spawn(dim, random);
      } else {
        act(dim, act, all.get(random.nextInt(all.size())), random);
      }
      if (random.nextInt(1 + steps / 8) == 0) {
        dim.variables().set(SEEN, 31 * dim.variables().get(SEEN) + check(dim, random).hashCode());
      }
    }
    return null;
  }

  private void act(Dimension dim, int act, Entity entity, RandomStream random) {
    switch (act) {
      case 4, 5, 6 -> {
        quitting(entity);
        entity.remove();
      }
      case 7, 8 -> {
        Kind kind = List.of(ant, bee, rock).get(random.nextInt(3));
        if (kind == rock) {
          quitting(entity);
        }
        entity.changeKind(kind);
      }
      case 9, 10 -> entity.teleportTo(dim.name().equals("a") ? "b" : "a");
      case 11 -> {
        boolean[] done = {false};
        dim.forEachSlice(ant, slice -> done[0] = done[0] || spawn(dim, random));
      }
      case 12 -> {
        if (random.nextInt(10) == 0) {
          resize(dim, random);
        }
      }
      default -> {
        if (entity.has(space)) {
          move(dim, entity, random);
        }
      }
    }
  }

  private boolean spawn(Dimension dim, RandomStream random) {
    move(dim, dim.spawn(random.chance(0.5) ? ant : bee), random);
    return true;
  }

  final Query someQuery(RandomStream random) {
    return List.of(ant, bee, Query.having(space), Query.EVERYTHING).get(random.nextInt(4));
  }

  static List<EntityId> ids(Collection<Entity> entities) {
    return entities.stream().map(Entity::id).toList();
  }

  /** Runs it straight with failing commands, and again with restores, to one result. */
  static void holds(long seed, Supplier<Churn> churn) {
    assertThat(churn.get().run(seed, true))
        .as("seed %s", seed)
        .isEqualTo(churn.get().run(seed, false));
  }
}
