package dev.orrery;

import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Fields, kinds and small models that the tests share. */
final class Worlds {
  static final DoubleField X = Field.ofDouble("x");
  static final IntField N = Field.ofInt("n");
  static final RefField TARGET = Field.ofRef("target");
  static final ListField<String> BAG = Field.ofList("bag", String.class);
  static final MapField<String, Integer> STOCK = Field.ofMap("stock", String.class, Integer.class);
  static final ListField<Entity> FRIENDS = Field.ofRefList("friends");
  static final MapField<String, Entity> ROLES = Field.ofRefMap("roles", String.class);
  static final Kind WALKER = Kind.of("walker", X, N, TARGET, BAG, STOCK, FRIENDS, ROLES);
  static final Kind ROCK = Kind.of("rock", N);

  record Note(String text) {}

  private Worlds() {}

  static Model.Builder model() {
    return Model.builder().kinds(WALKER, ROCK);
  }

  /** A world of one dimension, "home", that runs one of the hooks in each tick. */
  @SafeVarargs
  static LocalSimulation home(Consumer<Dimension>... ticks) {
    return LocalSimulation.start(model().dimension("home", d -> d.onTick(script(ticks))).build());
  }

  /** Runs one of the hooks in each tick, and gives the dimension as they leave it. */
  @SafeVarargs
  static DimensionView run(Consumer<Dimension>... ticks) {
    return after(home(ticks), ticks.length).dimension("home");
  }

  /** A hook that runs the first of these in tick 1, the second in tick 2, and so on. */
  @SafeVarargs
  static Consumer<Dimension> script(Consumer<Dimension>... ticks) {
    return dim -> {
      if (dim.tick() <= ticks.length) {
        ticks[(int) dim.tick() - 1].accept(dim);
      }
    };
  }

  static Snapshot after(Model.Builder model, int ticks) {
    return after(LocalSimulation.start(model.build()), ticks);
  }

  static Snapshot after(Model model, int ticks) {
    return after(LocalSimulation.start(model), ticks);
  }

  static Snapshot after(LocalSimulation world, int ticks) {
    world.step(ticks);
    return world.snapshot();
  }

  static Entity walker(Dimension dim, int n) {
    Entity walker = dim.spawn(WALKER);
    walker.set(N, n);
    return walker;
  }

  /** Spawns walkers numbered from 0. */
  static List<Entity> walkers(Dimension dim, int count) {
    return IntStream.range(0, count).mapToObj(n -> walker(dim, n)).toList();
  }

  static Entity numbered(DimensionView dim, int n) {
    return dim.all(Query.having(N)).stream().filter(e -> e.get(N) == n).findFirst().orElseThrow();
  }

  static List<Integer> numbers(DimensionView dim) {
    return numbers(dim.all(Query.having(N)));
  }

  static List<Integer> numbers(Collection<Entity> entities) {
    return entities.stream().map(entity -> entity == null ? null : entity.get(N)).toList();
  }
}
