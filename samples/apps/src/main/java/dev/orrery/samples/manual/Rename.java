package dev.orrery.samples.manual;

import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.Upgrade;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import java.nio.file.Path;

/** Saves a world in the folder that its argument names, and opens it with a changed model. */
public class Rename {
  static final IntField APPLES = Field.ofInt("apples");
  static final Kind OLD_TREE = Kind.of("tree", APPLES);

  static final IntField FRUIT = Field.ofInt("fruit");
  static final Kind TREE = Kind.of("tree", FRUIT);

  public static void main(String[] args) {
    Settings settings = Settings.builder().saveFolder(Path.of(args[0])).build();
    Model first =
        Model.builder()
            .kinds(OLD_TREE)
            .dimension("orchard", d -> d.onCreate(dim -> dim.spawn(OLD_TREE).set(APPLES, 12)))
            .build();
    Simulation.start(first, settings).close();

    Model second =
        Model.builder()
            .kinds(TREE)
            .dimension("orchard", d -> d.onCreate(dim -> dim.spawn(TREE)))
            .version(2, upgrade -> upgrade.rename(Upgrade.Part.FIELD, "apples", "fruit"))
            .build();
    try (Simulation simulation = Simulation.start(second, settings)) {
      for (Entity tree : simulation.snapshot().dimension("orchard").all(TREE)) {
        System.out.println(tree + " has " + tree.get(FRUIT) + " fruit");
      }
    }
  }
}
