package dev.orrery.samples;

import dev.orrery.Box;
import dev.orrery.Dimension;
import dev.orrery.DoubleField;
import dev.orrery.DoubleGrid;
import dev.orrery.DoubleLayer;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.Kind;
import dev.orrery.Layer;
import dev.orrery.LongField;
import dev.orrery.Model;
import dev.orrery.Region;
import dev.orrery.Upgrade;
import java.util.Arrays;

/** Trees that drink from the soil, in two versions of one model. The manual quotes it. */
public final class Orchard {
  public static final DoubleLayer MOISTURE = Layer.ofFloats("moisture", Box.sized(64, 64));

  public static final IntField ROW = Field.ofInt("row");
  public static final LongField FRUIT = Field.ofLong("fruit");
  public static final DoubleField METRES = Field.ofDouble("metres");
  public static final Kind TREE = Kind.of("tree", ROW, FRUIT, METRES);

  /** What the first version had instead. */
  static final IntField APPLES = Field.ofInt("apples");

  static final IntField INCHES = Field.ofInt("inches", 100);

  private Orchard() {}

  /** The model as it is now. It opens the saves of {@link #firstVersion}. */
  public static Model model() {
    return Model.builder()
        .kinds(TREE)
        .dimension(
            "orchard",
            d -> d.layers(MOISTURE).onCreate(dim -> plant(dim, TREE)).onTick(Orchard::grow))
        .version(2, Orchard::toVersion2)
        .build();
  }

  /** The model as it was. */
  public static Model firstVersion() {
    Kind tree = Kind.of("tree", ROW, APPLES, INCHES);
    return Model.builder()
        .kinds(tree)
        .dimension(
            "orchard",
            d ->
                d.layers(MOISTURE)
                    .onCreate(dim -> plant(dim, tree))
                    .onTick(dim -> dim.all(tree).forEach(each -> each.add(APPLES, 1))))
        .build();
  }

  static void toVersion2(Upgrade upgrade) {
    upgrade.rename(Upgrade.Part.FIELD, "apples", "fruit").widen(Upgrade.Part.FIELD, "apples");
    upgrade
        .retire(INCHES)
        .migrate((world, old) -> world.visit("orchard", dim -> remeasure(dim, old)));
  }

  static void remeasure(Dimension dim, Upgrade.Retired old) {
    dim.all(TREE).forEach(tree -> tree.set(METRES, 0.0254 * old.of(tree).get(INCHES)));
  }

  static void plant(Dimension dim, Kind kind) {
    for (int row = 0; row < 64; row += 8) {
      dim.spawn(kind).set(ROW, row);
    }
  }

  static void grow(Dimension dim) {
    DoubleGrid moisture = dim.layer(MOISTURE);
    if (moisture.isBlank(MOISTURE.bounds())) {
      float[] rain = new float[64 * 64];
      Arrays.fill(rain, 1);
      moisture.write(Region.of(MOISTURE.bounds(), rain));
    }
    for (Entity tree : dim.all(TREE)) {
      double water = moisture.get(32, tree.get(ROW));
      moisture.set(32, tree.get(ROW), water / 2);
      tree.add(METRES, water / 100);
    }
  }
}
