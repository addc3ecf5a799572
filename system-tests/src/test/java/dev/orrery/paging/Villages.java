package dev.orrery.paging;

import dev.orrery.Box;
import dev.orrery.Command;
import dev.orrery.Dimension;
import dev.orrery.DoubleField;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.Kind;
import dev.orrery.ListField;
import dev.orrery.MapField;
import dev.orrery.Model;
import dev.orrery.RandomStream;
import dev.orrery.RefField;
import dev.orrery.Snapshot;
import dev.orrery.ValueField;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Neighbourhood;
import dev.orrery.space.Space;
import java.nio.file.Path;
import java.util.List;

/**
 * A pedlar walks out through generated villages and back. Villagers have every sort of field, and
 * now and then a hook for the whole dimension reads, changes or removes those that sleep.
 *
 * @param turn the tick in which the pedlar turns round
 * @param nameLength how long each villager's name is
 */
record Villages(int turn, int nameLength) {
  static final GridSpace LAND = Space.unboundedGrid("land");
  static final IntField AGE = Field.ofInt("age");
  static final DoubleField WEALTH = Field.ofDouble("wealth");
  static final ValueField<Name> NAME = Field.ofValue("name", Name.class);
  static final RefField FRIEND = Field.ofRef("friend");
  static final ListField<Integer> DIARY = Field.ofList("diary", Integer.class);
  static final ListField<Entity> KIN = Field.ofRefList("kin");
  static final MapField<String, Integer> GOODS = Field.ofMap("goods", String.class, Integer.class);
  static final Kind PEDLAR = Kind.of("pedlar", LAND, WEALTH);
  static final Kind VILLAGER =
      Kind.of("villager", LAND, AGE, WEALTH, NAME, FRIEND, DIARY, KIN, GOODS);

  private static final int ZONE = 32;
  private static final int PER_ZONE = 400;

  record Name(String text) {}

  record Birthday() {}

  /** Changes one sleeper in a hundred, and may then fail. */
  record Tax(boolean fails) implements Command.InDimension<Integer> {
    @Override
    public String dimension() {
      return "land";
    }

    @Override
    public Integer runIn(Dimension dim) {
      int count = 0;
      for (Entity villager : dim.all(VILLAGER)) {
        if (count++ % 100 == 0) {
          villager.add(WEALTH, -1);
          villager.get(DIARY).add(count);
        }
      }
      if (fails) {
        throw new IllegalStateException("a revolt");
      }
      return count;
    }
  }

  Model.Builder builder(Kind villager) {
    return Model.builder()
        .kinds(PEDLAR, villager)
        .commands(Tax.class)
        .onEntityTimer(Birthday.class, (dim, entity, due) -> entity.add(AGE, 1000))
        .dimension(
            "land",
            d ->
                d.zones(LAND, ZONE, ZONE / 4)
                    .keepers(PEDLAR, 0)
                    .onGenerate((dim, zone, seed) -> settle(dim, zone, villager))
                    .onCreate(dim -> LAND.moveTo(dim.spawn(PEDLAR), 0, 0))
                    .onTick("trade", dim -> trade(dim, villager))
                    .oncePerTick("govern", dim -> govern(dim, villager)));
  }

  Model model() {
    return builder(VILLAGER).build();
  }

  private void settle(Dimension dim, Box zone, Kind kind) {
    RandomStream random = dim.random("settle");
    Entity last = null;
    for (int i = 0; i < PER_ZONE; i++) {
      Entity villager = dim.spawn(kind);
      LAND.moveTo(villager, zone.minX() + random.nextInt(ZONE), zone.minY() + random.nextInt(ZONE));
      villager.set(NAME, new Name(random.nextInt(1000) + "x".repeat(nameLength)));
      if (i % 50 == 1) {
        villager.set(FRIEND, last);
        villager.get(KIN).add(last);
        villager.get(GOODS).put("salt", i);
        for (int day = 0; day < 40; day++) {
          villager.get(DIARY).add(day);
        }
      } else if (i == 0 && random.nextInt(8) == 0) {
        villager.setTimer(1 + random.nextInt(2 * turn), new Birthday());
      }
      last = villager;
    }
  }

  private void trade(Dimension dim, Kind kind) {
    RandomStream random = dim.random("trade");
    for (Entity villager : dim.all(kind)) {
      villager.add(AGE, 1);
      if (!villager.get(DIARY).isEmpty()) {
        villager.get(DIARY).add((int) dim.tick());
      }
      LAND.moveTo(villager, LAND.randomCellAround(villager, Neighbourhood.moore(1), random));
      if (random.nextInt(200) == 0) {
        villager.remove();
      }
    }
    for (Entity pedlar : dim.all(PEDLAR)) {
      LAND.moveBy(pedlar, dim.tick() <= turn ? ZONE / 4 : -ZONE / 4, 0);
    }
  }

  private void govern(Dimension dim, Kind kind) {
    long tick = dim.tick();
    if (tick == turn - 20) {
      dim.all(kind).forEach(villager -> villager.add(WEALTH, villager.get(AGE)));
    } else if (tick == turn + 10) {
      dim.forEachSlice(
          kind,
          slice -> {
            double[] wealth = slice.write(WEALTH);
            for (int i = slice.start(); i < slice.end(); i++) {
              // The friend may be in the block before, which then has to come back.
              Entity friend = slice.entity(i).get(FRIEND);
              wealth[i] += friend == null ? 1 : friend.get(AGE);
            }
          });
    } else if (tick == turn + 30) {
      Entity first = dim.all(kind).iterator().next();
      List<Integer> diary = first.get(DIARY);
      int count = 0;
      for (Entity villager : dim.all(kind)) {
        // One handle and one list outlast the release of their block, again and again.
        if (++count % 5000 == 0) {
          diary.add(first.add(AGE, 1));
        } else if (count % 997 == 0) {
          villager.get(KIN).add(first);
        } else if (count % 3001 == 0) {
          villager.remove();
        }
      }
    }
  }

  /** Runs with default settings and a save folder, and prints what it has after each stretch. */
  public static void main(String[] args) {
    Settings settings = Settings.builder().saveFolder(Path.of(args[0])).build();
    Model model = new Villages(1600, 200).model();
    try (Simulation simulation = Simulation.start(model, settings)) {
      for (String ticks : List.of(args).subList(1, args.length)) {
        simulation.step(Long.parseLong(ticks));
        Snapshot world = simulation.snapshot();
        System.out.println("villagers " + world.count(VILLAGER) + " hash " + world.stateHash());
      }
    }
  }
}
