package dev.orrery.samples.manual;

import dev.orrery.Box;
import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.IntLayer;
import dev.orrery.Kind;
import dev.orrery.Layer;
import dev.orrery.Model;
import dev.orrery.View;
import dev.orrery.ViewSpec;
import dev.orrery.ViewUpdate;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Space;

/** The opening example of {@code docs/views.md}. */
public class Lookout {
  static final GridSpace FIELD = Space.grid("field", 100, 100);
  static final IntLayer HOLES = Layer.ofBytes("holes", Box.sized(100, 100));
  static final IntField WORMS = Field.ofInt("worms");
  static final Kind PLAYER = Kind.of("player", FIELD);
  static final Kind MOLE = Kind.of("mole", FIELD, WORMS);

  static void create(Dimension dim) {
    FIELD.moveTo(dim.spawn(PLAYER), 50, 50);
    FIELD.moveTo(dim.spawn(MOLE), 44, 50);
  }

  static void dig(Dimension dim) {
    for (Entity mole : dim.all(MOLE)) {
      FIELD.moveBy(mole, 4, 0);
      dim.layer(HOLES).set(mole.get(FIELD.x()), mole.get(FIELD.y()), 1);
      mole.add(WORMS, 1);
    }
  }

  static void show(ViewUpdate update) {
    String tick = "tick " + update.tick() + ": ";
    update.left().forEach(it -> System.out.println(tick + it.kind() + " left"));
    update.entered().forEach(it -> System.out.println(tick + it.kind() + " entered"));
    for (ViewUpdate.Change change : update.changed()) {
      System.out.println(tick + change.fields() + " changed, worms " + change.after().get(WORMS));
    }
    update.cells(HOLES).forEach(cell -> System.out.println(tick + "a hole at x " + cell.x()));
  }

  public static void main(String[] args) {
    Model model =
        Model.builder()
            .kinds(PLAYER, MOLE)
            .addressable(PLAYER)
            .dimension("field", d -> d.layers(HOLES).onCreate(Lookout::create).onTick(Lookout::dig))
            .build();
    try (Simulation simulation = Simulation.start(model, Settings.load())) {
      EntityId player =
          simulation.read(w -> w.dimension("field").all(PLAYER).iterator().next().id());
      ViewSpec spec = ViewSpec.around(player, FIELD, 5).fields(WORMS).layers(HOLES);
      try (View view = simulation.openView(spec)) {
        for (int tick = 0; tick < 4; tick++) {
          view.poll().ifPresent(Lookout::show);
          simulation.step();
        }
      }
    }
  }
}
