package dev.orrery.paging;

import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.space.ContinuousSpace;
import dev.orrery.space.Space;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;

/** A herd in a continuous space. It comes in tick 2, and sleeps until the shepherd goes to it. */
final class Pasture {
  static final ContinuousSpace LAND = Space.continuous("land", 1024, 1024);
  static final IntField AGE = Field.ofInt("age");
  static final Kind SHEPHERD = Kind.of("shepherd", LAND);
  static final int BLOCK = 16_382;

  /** From this tick on, all blocks of the herd but its last may be on disk. */
  static final int ASLEEP = 4;

  private Pasture() {}

  /**
   * @param fill gets each new animal with its number
   * @param script runs once in each tick, for the whole dimension
   */
  static Model.Builder of(
      Kind animal, int count, ObjIntConsumer<Entity> fill, Consumer<Dimension> script) {
    return Model.builder()
        .kinds(SHEPHERD, animal)
        .dimension(
            "land",
            d ->
                d.zones(LAND, 64, 1)
                    .keepers(SHEPHERD, 0)
                    .onCreate(dim -> LAND.moveTo(dim.spawn(SHEPHERD), 200, 200))
                    .onTick("graze", dim -> graze(dim, animal))
                    .oncePerTick("arrive", dim -> arrive(dim, animal, count, fill))
                    .oncePerTick("script", script));
  }

  /** No zone uses the herd's kind before tick 10. */
  private static void graze(Dimension dim, Kind animal) {
    if (dim.tick() >= 10) {
      dim.all(animal).forEach(each -> each.add(AGE, 1));
    }
  }

  private static void arrive(Dimension dim, Kind animal, int count, ObjIntConsumer<Entity> fill) {
    for (int number = 0; dim.tick() == 2 && number < count; number++) {
      Entity each = dim.spawn(animal);
      LAND.moveTo(each, 400 + 600.0 * number / count, 600 + number % 100);
      fill.accept(each, number);
    }
  }
}
