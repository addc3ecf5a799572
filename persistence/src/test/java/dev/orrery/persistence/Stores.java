package dev.orrery.persistence;

import dev.orrery.DimensionBuilder;
import dev.orrery.Entity;
import dev.orrery.Kind;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.Query;
import dev.orrery.Snapshot;
import java.util.List;
import java.util.function.Consumer;

/** Ways through a store that the tests share. */
final class Stores {
  private Stores() {}

  /** A store with one save of a model's world after that many ticks. */
  static Saves saved(Model.Builder model, int ticks) {
    LocalSimulation world = LocalSimulation.start(model.build());
    world.step(ticks);
    return saved(world.snapshot());
  }

  static Saves saved(Snapshot snapshot) {
    Saves saves = Saves.in(SaveStore.inMemory(), 3);
    saves.write(snapshot);
    return saves;
  }

  static Snapshot load(Saves saves, Model.Builder model) {
    return saves.loadNewest(model.build()).orElseThrow();
  }

  /** A model of one dimension, "home". */
  static Model.Builder home(Consumer<DimensionBuilder> description, Kind... kinds) {
    return Model.builder().kinds(kinds).dimension("home", description);
  }

  static List<Entity> residents(Snapshot world) {
    return List.copyOf(world.dimension("home").all(Query.EVERYTHING));
  }
}
