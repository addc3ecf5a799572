package dev.orrery.samples.manual;

import dev.orrery.BooleanField;
import dev.orrery.Dimension;
import dev.orrery.DimensionView;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.RandomStream;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Neighbourhood;
import dev.orrery.space.Occupants;
import dev.orrery.space.Space;
import java.util.List;

/** One large dimension on every core. */
public class Gossip {
  static final GridSpace TOWN = Space.grid("town", 1000, 1000).wrapping();
  static final BooleanField KNOWS = Field.ofBoolean("knows");
  static final Kind PERSON = Kind.of("person", TOWN, KNOWS);

  static void create(Dimension dim) {
    RandomStream random = dim.random("start");
    for (int i = 0; i < 200_000; i++) {
      Entity person = dim.spawn(PERSON);
      TOWN.moveTo(person, TOWN.randomCell(dim, random));
      person.set(KNOWS, i < 100);
    }
  }

  static void talk(Dimension dim) {
    RandomStream random = dim.random("talk");
    Occupants near = TOWN.search(dim, PERSON);
    for (Entity person : dim.shuffled(PERSON, random)) {
      if (person.get(KNOWS)) {
        for (Entity other : near.around(person, Neighbourhood.moore(2))) other.set(KNOWS, true);
      }
      TOWN.moveTo(person, TOWN.randomCellAround(person, Neighbourhood.moore(1), random));
    }
  }

  public static void main(String[] args) {
    Model model =
        Model.builder()
            .kinds(PERSON)
            .dimension(
                "town", d -> d.zones(TOWN, 100, 2).onCreate(Gossip::create).onTick(Gossip::talk))
            .build();
    for (int threads : List.of(1, 4)) {
      Settings settings = Settings.builder().threads(threads).build();
      try (Simulation simulation = Simulation.start(model, settings)) {
        simulation.step(10);
        DimensionView town = simulation.snapshot().dimension("town");
        long knowing = town.all(PERSON).stream().filter(person -> person.get(KNOWS)).count();
        System.out.println("threads " + threads + ": " + knowing + " know");
      }
    }
  }
}
