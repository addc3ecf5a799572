package dev.orrery.samples.manual;

import dev.orrery.Box;
import dev.orrery.Dimension;
import dev.orrery.DimensionView;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.IntGrid;
import dev.orrery.IntLayer;
import dev.orrery.Kind;
import dev.orrery.Layer;
import dev.orrery.Model;
import dev.orrery.RandomStream;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Space;

/** A world with no edge, of which only the part around one ship runs. */
public class Voyage {
  static final GridSpace SEA = Space.unboundedGrid("sea");
  static final IntLayer FISH = Layer.ofBytes("fish", Box.PLANE);
  static final IntField CATCH = Field.ofInt("catch");
  static final IntField TURNS = Field.ofInt("turns");
  static final Kind SHIP = Kind.of("ship", SEA, CATCH);
  static final Kind GULL = Kind.of("gull", SEA, TURNS);

  static void generate(Dimension dim, Box zone, long seed) {
    RandomStream random = dim.random("fish");
    IntGrid fish = dim.layer(FISH);
    for (int y = zone.minY(); y <= zone.maxY(); y++) {
      for (int x = zone.minX(); x <= zone.maxX(); x++) fish.set(x, y, random.nextInt(3));
    }
    SEA.moveTo(dim.spawn(GULL), zone.minX(), zone.minY());
  }

  static void sail(Dimension dim) {
    for (Entity ship : dim.all(SHIP)) {
      SEA.moveBy(ship, -1, 0);
      ship.add(CATCH, dim.layer(FISH).get(ship.get(SEA.x()), ship.get(SEA.y())));
    }
    for (Entity gull : dim.all(GULL)) gull.add(TURNS, 1);
  }

  public static void main(String[] args) {
    Model model =
        Model.builder()
            .kinds(SHIP, GULL)
            .dimension(
                "sea",
                d ->
                    d.layers(FISH)
                        .zones(SEA, 32, 1)
                        .keepers(SHIP, 32)
                        .onGenerate(Voyage::generate)
                        .onCreate(dim -> SEA.moveTo(dim.spawn(SHIP), 0, 0))
                        .onTick(Voyage::sail))
            .build();
    try (Simulation simulation = Simulation.start(model, Settings.load())) {
      simulation.step(1000);
      DimensionView sea = simulation.snapshot().dimension("sea");
      Entity ship = sea.all(SHIP).iterator().next();
      int most = sea.all(GULL).stream().mapToInt(gull -> gull.get(TURNS)).max().orElseThrow();
      System.out.println("the ship is at " + SEA.cellOf(ship) + " with " + ship.get(CATCH));
      System.out.println(sea.count(GULL) + " gulls had at most " + most + " turns each");
    }
  }
}
