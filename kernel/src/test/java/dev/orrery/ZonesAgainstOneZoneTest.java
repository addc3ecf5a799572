package dev.orrery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.space.Cell;
import dev.orrery.space.ContinuousSpace;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Neighbourhood;
import dev.orrery.space.Space;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/**
 * Gives entities random turns in zones, and then the same turns in the same order with no zones.
 * Each turn must see the same, and the worlds must end the same.
 */
class ZonesAgainstOneZoneTest {
  private static final int TICKS = 12;
  private static final int REACH = 2;
  private static final LongField TAG = Field.ofLong("tag");
  private static final IntField N = Field.ofInt("n");
  private static final FloatField MOOD = Field.ofFloat("mood");
  private static final LongField TIMER = Field.ofLong("timer");
  private static final RefField FRIEND = Field.ofRef("friend");
  private static final ListField<Entity> MET = Field.ofRefList("met");
  private static final IntLayer SOIL = Layer.ofShorts("soil", Box.at(-200, -200, 400, 400));
  private static final Kind ITEM = Kind.of("item", TAG, N);
  private static final Query TAGGED = Query.having(TAG);

  record Ring(int amount) {}

  record Noise(long tag) {}

  @Test
  void turnsInZonesDoWhatTheyDoInOneSpace() {
    Set<String> done = new TreeSet<>();
    for (int seed = 1; seed <= 48; seed++) {
      Trial zoned = new Trial(seed, null);
      Trial plain = new Trial(seed, zoned.order);
      assertThat(zoned.seen).as("seed %s", seed).hasSizeGreaterThan(500).isEqualTo(plain.seen);
      assertThat(zoned.end).as("seed %s", seed).isEqualTo(plain.end);
      done.addAll(zoned.done);
    }
    assertThat(done)
        .containsExactly(
            "cancel",
            "change",
            "eat",
            "give",
            "greet",
            "push",
            "ride",
            "spawn",
            "swap",
            "teleport");
  }

  /** One run: in zones, or else in the order of an earlier one. */
  private static final class Trial {
    final Map<Long, List<Long>> order = new HashMap<>();
    final List<String> seen = new ArrayList<>();
    final Set<String> done = new HashSet<>();
    final List<String> end = new ArrayList<>();

    private final long seed;
    private final int width;
    private final int height;
    private final int minX;
    private final int minY;
    private final boolean wraps;
    private final boolean pushes;
    private final GridSpace grid;
    private final ContinuousSpace plane;
    private final Kind ant;
    private final Kind bee;
    private final Query insects;

    Trial(int seed, Map<Long, List<Long>> given) {
      this.seed = seed;
      SplittableRandom random = new SplittableRandom(seed);
      width = random.nextInt(40, 150);
      height = random.nextInt(15, 70);
      wraps = seed % 2 == 0;
      pushes = seed % 4 >= 2;
      GridSpace cells = Space.grid("field", width, height);
      cells = seed % 3 == 0 ? cells.onePerCell() : cells;
      ContinuousSpace points = Space.continuous("field", width, height);
      boolean hasOrigin = seed % 3 == 1 && seed > 24;
      minX = hasOrigin ? -width / 2 : 0;
      minY = hasOrigin ? 3 * seed - 130 : 0;
      points = hasOrigin ? points.startingAt(minX, minY) : points;
      grid = seed % 3 == 1 ? null : wraps ? cells.wrapping() : cells;
      plane = grid != null ? null : wraps ? points.wrapping() : points;
      Space space = grid != null ? grid : plane;
      ant = Kind.of("ant", space, TAG, N, TIMER, FRIEND, MET);
      bee = Kind.of("bee", space, TAG, N, TIMER, FRIEND, MET, MOOD);
      insects = Query.having(FRIEND);
      int size = random.nextInt(18, 30);
      // Its own zone may push an entity several times before its turn. A swap needs no more reach.
      int reach = pushes ? REACH + 5 : REACH;
      Model model =
          Model.builder()
              .kinds(ant, bee, ITEM)
              .objectives("turns")
              .events(Noise.class)
              .onEntityTimer(Ring.class, (dim, entity, ring) -> entity.add(N, ring.amount()))
              .dimension(
                  "land",
                  d -> {
                    d.layers(SOIL).onCreate(this::fill).onArrival(this::land);
                    if (given != null) {
                      d.onTick(dim -> repeat(dim, given.get(dim.tick())));
                    } else {
                      d.onTick(this::giveTurns);
                      if (grid != null) {
                        d.zones(grid, size, reach);
                      } else {
                        d.zones(plane, size + 0.5, reach + 0.75);
                      }
                    }
                  })
              .build();
      List<String> heard = new ArrayList<>();
      try (LocalSimulation world = LocalSimulation.start(model)) {
        world.listen(Noise.class, event -> heard.add(event.value().toString()));
        world.step(TICKS);
        describe(world.snapshot().dimension("land"));
      }
      end.addAll(heard);
    }

    private void fill(Dimension dim) {
      for (int tag = 1; tag <= width * height / 12; tag++) {
        Entity insect = dim.spawn(tag % 3 == 0 ? bee : ant);
        insect.set(TAG, tag);
        land(dim, insect);
      }
    }

    private void land(Dimension dim, Entity entity) {
      SplittableRandom random = randomFor(dim, entity);
      if (entity.kind() != ITEM) {
        while (!moveTo(dim, entity, random.nextInt(width), random.nextInt(height))) {
          entity.add(N, 1);
        }
      }
    }

    private SplittableRandom randomFor(Dimension dim, Entity entity) {
      return new SplittableRandom(
              new SplittableRandom(entity.get(TAG) * 1000 + seed).nextLong() + dim.tick())
          .split();
    }

    private void giveTurns(Dimension dim) {
      for (Entity entity : dim.shuffled(TAGGED, dim.random("order"))) {
        order.computeIfAbsent(dim.tick(), tick -> new ArrayList<>()).add(entity.get(TAG));
        takeTurn(dim, entity);
      }
    }

    private void repeat(Dimension dim, List<Long> tags) {
      Map<Long, Entity> waiting = new HashMap<>();
      dim.all(TAGGED).forEach(entity -> waiting.put(entity.get(TAG), entity));
      for (long tag : tags) {
        takeTurn(dim, Objects.requireNonNull(waiting.remove(tag), "a second turn"));
      }
      assertThat(waiting.values()).as("with no turn").noneMatch(Entity::isAlive);
    }

    private void takeTurn(Dimension dim, Entity self) {
      dim.scores("turns").add(self.kind().name(), 1);
      if (self.kind() == ITEM) {
        Entity mount = self.mount();
        seen.add(self.get(TAG) + " rides " + (mount == null ? 0 : mount.add(N, self.add(N, 1))));
        if (mount == null) {
          self.remove();
        }
        return;
      }
      SplittableRandom random = randomFor(dim, self);
      List<Entity> near = new ArrayList<>(around(dim, self));
      near.sort(Comparator.comparingLong(other -> other.get(TAG)));
      Entity friend = self.get(FRIEND);
      seen.add(describe(self) + near.stream().map(this::describe).toList() + near.indexOf(friend));
      int x = (int) xOf(self) + random.nextInt(-1, 2);
      int y = (int) yOf(self) + random.nextInt(-1, 2);
      if (wraps || (x >= 0 && x < width && y >= 0 && y < height)) {
        x = Math.floorMod(x, width);
        y = Math.floorMod(y, height);
        IntGrid soil = dim.layer(SOIL);
        soil.set(minX + x, minY + y, (soil.get(minX + x, minY + y) * 31 + self.get(N)) % 1000);
        seen.add("soil " + soil.get(minX + x, minY + y));
        act(dim, self, near.isEmpty() ? self : near.get(random.nextInt(near.size())), x, y, random);
      }
    }

    private void act(
        Dimension dim, Entity self, Entity other, int x, int y, SplittableRandom random) {
      switch (random.nextInt(16)) {
        case 0 -> {
          other.remove();
          done.add("eat");
        }
        case 1, 2 -> {
          Entity child = dim.spawn(random.nextBoolean() ? ITEM : ant);
          child.set(TAG, random.nextLong(1L << 20, 1L << 50));
          assertThat(dim.find(child.id())).contains(child);
          if (child.kind() == ITEM) {
            child.attachTo(other);
          } else if (moveTo(dim, child, x, y)) {
            other.set(FRIEND, child);
            child.get(MET).add(self);
            done.add("spawn");
          } else {
            other.set(FRIEND, child);
            child.remove();
          }
        }
        case 3 -> {
          other.changeKind(other.kind() == ant ? bee : ant);
          other.add(N, 7);
          done.add("change");
        }
        case 4 -> {
          if (pushes) {
            note(moveTo(dim, other, x, y) && other != self, "push");
          } else if (grid != null) {
            grid.swap(self, other);
            note(other != self, "swap");
          }
        }
        case 5, 6 -> {
          self.set(FRIEND, other);
          other.get(MET).add(self);
          other.set(TIMER, other.setTimer(random.nextInt(1, 5), new Ring(100)).value());
          note(other != self, "greet");
        }
        case 7 -> {
          boolean cancelled =
              other.get(TIMER) != 0 && dim.cancelTimer(new TimerId(other.get(TIMER)));
          seen.add("cancelled " + cancelled);
          note(cancelled, "cancel");
        }
        case 8 -> {
          for (Entity item : self.riders()) {
            item.attachTo(other);
            note(other != self, "give");
          }
        }
        case 9 -> {
          if (other != self) {
            other.attachTo(self);
            seen.add(describe(self));
            self.teleportTo("land");
            done.addAll(List.of("ride", "teleport"));
          }
        }
        case 10 -> dim.emit(new Noise(self.get(TAG)));
        default -> {
          if (self.kind() == bee) {
            self.add(MOOD, 0.5f);
          }
          moveTo(dim, self, x, y);
        }
      }
    }

    private void note(boolean happened, String what) {
      if (happened) {
        done.add(what);
      }
    }

    private List<Entity> around(Dimension dim, Entity self) {
      if (grid == null) {
        return plane.search(dim, insects).within(self, REACH + 0.75);
      }
      List<Entity> near = grid.search(dim, insects).around(self, Neighbourhood.moore(REACH));
      assertThat(grid.countAround(self, Neighbourhood.moore(REACH), insects))
          .isEqualTo(near.size());
      return near;
    }

    private boolean moveTo(Dimension dim, Entity entity, int x, int y) {
      if (entity.mount() != null) {
        entity.detach();
      }
      if (grid == null) {
        plane.moveTo(entity, minX + x + Math.floorMod(entity.get(N), 4) / 4.0, minY + y + 0.5);
      } else if (seed % 3 == 0 && !grid.isEmpty(dim, new Cell(x, y))) {
        return false;
      } else {
        grid.moveTo(entity, x, y);
      }
      return true;
    }

    private double xOf(Entity entity) {
      return grid != null ? entity.get(grid.x()) : entity.get(plane.x()) - minX;
    }

    private double yOf(Entity entity) {
      return grid != null ? entity.get(grid.y()) : entity.get(plane.y()) - minY;
    }

    private String describe(Entity entity) {
      String text = entity.kind() + " " + entity.get(TAG) + " " + entity.get(N);
      return entity.kind() == ITEM
          ? text
          : "%s at %s, %s with %s, %s and %s"
              .formatted(
                  text,
                  xOf(entity),
                  yOf(entity),
                  tagsOf(entity.riders()),
                  entity.get(MET).size(),
                  entity.has(MOOD) ? entity.get(MOOD) : 0);
    }

    private void describe(DimensionView land) {
      for (Entity entity : land.sorted(TAGGED, TAG)) {
        end.add(describe(entity));
        if (entity.kind() != ITEM) {
          end.add(tagsOf(Arrays.asList(entity.get(FRIEND))) + " " + tagsOf(entity.get(MET)));
        }
      }
      assertThat(land.all(TAGGED).stream().map(Entity::id)).doesNotHaveDuplicates();
      end.add(Arrays.toString(land.layer(SOIL).read(Box.at(minX, minY, width, height)).toInts()));
      end.add(land.scores("turns").top(3).toString());
    }

    private static List<Long> tagsOf(List<Entity> entities) {
      return entities.stream().map(entity -> entity == null ? 0 : entity.get(TAG)).toList();
    }
  }
}
