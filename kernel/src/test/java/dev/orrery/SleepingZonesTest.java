package dev.orrery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.orrery.space.Cell;
import dev.orrery.space.ContinuousSpace;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Neighbourhood;
import dev.orrery.space.Occupants;
import dev.orrery.space.Space;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SleepingZonesTest {
  private static final int SIZE = 10;
  private static final int SIDE = 200;
  private static final GridSpace PLAIN = Space.unboundedGrid("plain");
  private static final IntField N = Field.ofInt("n");
  private static final Kind PLAYER = Kind.of("player", PLAIN, N);
  private static final Kind COW = Kind.of("cow", PLAIN, N);

  record Ring() {}

  private static Entity put(Dimension dim, Kind kind, int x, int y) {
    Entity entity = dim.spawn(kind);
    PLAIN.moveTo(entity, x, y);
    return entity;
  }

  private static Model.Builder pasture(Consumer<DimensionBuilder> rest) {
    return Model.builder()
        .kinds(PLAYER, COW)
        .dimension("land", d -> rest.accept(d.zones(PLAIN, SIZE, 2)));
  }

  /** Holds the turns and the searches of a restless world to a plain list of where all are. */
  private static final class Checked {
    final GridSpace grid;
    final boolean wraps;
    final int distance;
    final Kind keeper;
    final Kind mob;
    final Kind ghost;
    final Map<EntityId, Cell> cells = new HashMap<>();
    final Set<EntityId> due = new HashSet<>();
    int turns;

    Checked(String shape, int distance) {
      this.distance = distance;
      wraps = shape.equals("wrapping");
      GridSpace bounded = Space.grid("plain", SIDE, SIDE);
      grid = shape.equals("unbounded") ? PLAIN : wraps ? bounded.wrapping() : bounded;
      keeper = Kind.of("keeper", grid);
      mob = Kind.of("mob", grid, N);
      ghost = Kind.of("ghost", grid, N);
    }

    Model model() {
      return Model.builder()
          .kinds(keeper, mob, ghost)
          .dimension(
              "land",
              d ->
                  d.zones(grid, SIZE, 2)
                      .keepers(keeper, distance)
                      .onCreate(this::create)
                      .oncePerTick(this::stir)
                      .oncePerTick(this::expect)
                      .onTick(this::takeTurns)
                      .oncePerTick(this::checkTheWhole))
          .build();
    }

    void scatter(Entity entity, RandomStream random) {
      int shift = grid.equals(PLAIN) ? SIDE / 2 : 0;
      grid.moveTo(entity, random.nextInt(SIDE) - shift, random.nextInt(SIDE) - shift);
    }

    void create(Dimension dim) {
      // More than a page of rows.
      for (int i = 0; i < 17_003; i++) {
        scatter(dim.spawn(i < 3 ? keeper : mob), dim.random("start"));
      }
    }

    /** Moves, removes, adds and changes entities anywhere, asleep or not. */
    void stir(Dimension dim) {
      RandomStream random = dim.random("stir");
      double deaths = dim.tick() % 10 < 5 ? 0.02 : 0;
      for (Entity each : dim.all(Query.having(N))) {
        if (random.chance(deaths)) {
          each.remove();
        } else if (random.chance(0.01)) {
          scatter(each, random);
        } else if (random.chance(0.002)) {
          each.changeKind(each.kind().equals(mob) ? ghost : mob);
        }
      }
      for (int i = 0; deaths == 0 && i < 330; i++) {
        scatter(dim.spawn(mob), random);
      }
      dim.all(keeper).stream().filter(any -> random.chance(0.3)).forEach(k -> scatter(k, random));
    }

    void expect(Dimension dim) {
      grid.search(dim, Query.EVERYTHING).at(new Cell(0, 0));
      cells.clear();
      dim.all(Query.EVERYTHING).forEach(each -> cells.put(each.id(), grid.cellOf(each)));
      List<Cell> keepers = dim.all(keeper).stream().map(grid::cellOf).toList();
      cells.forEach(
          (id, cell) -> {
            if (keepers.stream()
                .anyMatch(k -> isNearZone(k.x(), cell.x()) && isNearZone(k.y(), cell.y()))) {
              due.add(id);
            }
          });
    }

    boolean isNearZone(int keeperAt, int at) {
      int first = Math.floorDiv(at, SIZE) * SIZE;
      for (int cell = first; cell < first + SIZE; cell++) {
        if (apart(cell, keeperAt) <= distance) {
          return true;
        }
      }
      return false;
    }

    int apart(int one, int other) {
      int direct = Math.abs(one - other);
      return wraps ? Math.min(direct, SIDE - direct) : direct;
    }

    void takeTurns(Dimension dim) {
      RandomStream random = dim.random("turn");
      Occupants search = grid.search(dim, Query.EVERYTHING);
      for (Entity each : dim.shuffled(Query.EVERYTHING, random)) {
        assertThat(due.remove(each.id())).isTrue();
        Cell own = grid.cellOf(each);
        if (turns++ % 16 == 0) {
          assertThat(search.around(own, Neighbourhood.moore(2)).stream().map(Entity::id))
              .containsExactlyInAnyOrderElementsOf(idsNear(own));
        }
        grid.moveTo(each, grid.randomCellAround(each, Neighbourhood.moore(2), random));
        cells.put(each.id(), grid.cellOf(each));
      }
    }

    /** The whole's index outlives the zones' moves, and must have followed them. */
    void checkTheWhole(Dimension dim) {
      assertThat(due).isEmpty();
      Occupants search = grid.search(dim, Query.EVERYTHING);
      for (Entity each : dim.all(keeper)) {
        Cell own = grid.cellOf(each);
        assertThat(search.around(own, Neighbourhood.moore(2)).stream().map(Entity::id))
            .containsExactlyInAnyOrderElementsOf(idsNear(own));
        assertThat(grid.isEmpty(dim, own)).isFalse();
      }
    }

    Set<EntityId> idsNear(Cell centre) {
      return cells.entrySet().stream()
          .filter(each -> apart(each.getValue().x(), centre.x()) <= 2)
          .filter(each -> apart(each.getValue().y(), centre.y()) <= 2)
          .map(Map.Entry::getKey)
          .collect(Collectors.toSet());
    }
  }

  @ParameterizedTest
  @CsvSource({"unbounded, 0", "unbounded, 13", "bounded, 7", "wrapping, 14"})
  void justThoseNearAKeeperGetATurnAndTheyFindTheSleepersInReach(String shape, int distance) {
    Checked world = new Checked(shape, distance);
    try (LocalSimulation simulation = LocalSimulation.start(world.model(), 7)) {
      for (int tick = 0; tick < 14; tick++) {
        simulation.step();
        if (tick % 3 == 0) {
          simulation.snapshot();
        }
        boolean fails = tick % 2 == 0;
        Throwable thrown =
            catchThrowable(
                () ->
                    simulation.executeLocal(
                        all -> all.in("land", dim -> stirAndFail(world, dim, fails))));
        assertThat(thrown != null).isEqualTo(fails);
      }
    }
    assertThat(world.turns).isGreaterThan(1000);
  }

  private static boolean stirAndFail(Checked world, Dimension dim, boolean fails) {
    world.stir(dim);
    if (fails) {
      throw new IllegalStateException("undone");
    }
    return true;
  }

  @Test
  void aSleeperKeepsItsTimersAndCanBeReachedOverTheBorder() {
    Model model =
        pasture(
                d ->
                    d.keepers(PLAYER, 0)
                        .onCreate(
                            dim -> {
                              put(dim, PLAYER, -1, 5);
                              put(dim, COW, 0, 5);
                              put(dim, COW, 5000, 5).setTimer(2, new Ring());
                            })
                        .onTick(
                            dim -> {
                              dim.all(COW).forEach(cow -> cow.add(N, 1000));
                              for (Entity player : dim.all(PLAYER)) {
                                PLAIN
                                    .search(dim, COW)
                                    .around(player, Neighbourhood.moore(1))
                                    .forEach(cow -> cow.add(N, 1));
                              }
                            }))
            .onEntityTimer(Ring.class, (dim, cow, ring) -> cow.add(N, 100))
            .build();

    assertThat(Worlds.after(model, 3).dimension("land").all(COW))
        .extracting(cow -> cow.get(N))
        .containsExactly(3, 100);
  }

  @Test
  void aKeeperMayRideAndWithNoneNothingRuns() {
    List<Box> ran = new ArrayList<>();
    Model model =
        pasture(
                d ->
                    d.keepers(PLAYER, 0)
                        .onCreate(dim -> dim.spawn(PLAYER).attachTo(put(dim, COW, -25, 31)))
                        .onTick(
                            dim -> {
                              ran.add(PLAIN.zone(dim));
                              dim.all(PLAYER).forEach(Entity::remove);
                            }))
            .build();

    Worlds.after(model, 3);

    assertThat(ran).containsExactly(Box.at(-30, 30, SIZE, SIZE));
  }

  @Test
  void withNoKeepersAnUnboundedGridRunsTheZonesThatHoldAnEntity() {
    List<Box> ran = new ArrayList<>();
    Consumer<Dimension> create =
        dim -> List.of(-1, 0, 9, 70_000_000).forEach(x -> put(dim, COW, x, 0));

    Worlds.after(
        pasture(d -> d.onCreate(create).onTick(dim -> ran.add(PLAIN.zone(dim)))).build(), 1);

    assertThat(ran).extracting(Box::minX).containsExactly(0, 70_000_000, -10);
  }

  @Test
  void theZonesOfAContinuousSpaceSleepTooAndMayBeBillions() {
    ContinuousSpace sea = Space.continuous("sea", 1e7, 1e7).wrapping();
    Kind ship = Kind.of("ship", sea);
    Kind fish = Kind.of("fish", sea, N);
    Consumer<Dimension> create =
        dim -> {
          sea.moveTo(dim.spawn(ship), 1, 1);
          List.of(5.0, 1e7 - 5, 25.0).forEach(x -> sea.moveTo(dim.spawn(fish), x, x));
        };
    Model model =
        Model.builder()
            .kinds(ship, fish)
            .dimension(
                "land",
                d ->
                    d.zones(sea, 10, 1)
                        .keepers(ship, 3)
                        .onCreate(create)
                        .onTick(dim -> dim.all(fish).forEach(each -> each.add(N, 1))))
            .build();

    assertThat(Worlds.after(model, 2).dimension("land").all(fish))
        .extracting(each -> each.get(N))
        .containsExactly(2, 2, 0);
  }

  @Test
  void badDeclarationsSayWhatToChange() {
    assertThatThrownBy(() -> pasture(d -> d.keepers(PLAYER, -1)).build())
        .hasMessageContaining("the distance of keepers is from 0 to 1200, not -1");
    assertThatThrownBy(() -> pasture(d -> d.keepers(Kind.of("elk"), 1)).build())
        .hasMessageContaining("\"elk\" is not in the model");
    assertThatThrownBy(() -> pasture(d -> d.keepers(Query.having(Field.ofInt("horns")), 1)).build())
        .hasMessageContaining("horns");
    assertThatThrownBy(
            () -> Model.builder().kinds(PLAYER).dimension("d", d -> d.keepers(PLAYER, 1)).build())
        .hasMessageContaining("needs zones(...)");
  }
}
