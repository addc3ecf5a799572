package dev.orrery.persistence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Dimension;
import dev.orrery.DimensionView;
import dev.orrery.Entity;
import dev.orrery.Kind;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.Parameter;
import dev.orrery.Query;
import dev.orrery.Snapshot;
import dev.orrery.Upgrade;
import dev.orrery.space.ContinuousSpace;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Neighbourhood;
import dev.orrery.space.Network;
import dev.orrery.space.Space;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SavedSpacesTest {
  private static final ContinuousSpace SEA = Space.continuous("sea", 9, 9, 9);
  private static final GridSpace BOARD = Space.grid("board", 4, 4);
  private static final Network FOLLOWS = Space.network("follows").directed();
  private static final Parameter<Integer> SCHOOL = Parameter.ofInt("school", 50, 0, 100);
  private static final Model MODEL = model(SEA, BOARD, SCHOOL).build();

  private final Saves saves = Saves.in(SaveStore.inMemory(), 1);
  private Snapshot saved;

  private static Model.Builder model(Space sea, Space board, Parameter<Integer> school) {
    return Model.builder()
        .kinds(Kind.of("fish", sea, board, FOLLOWS))
        .parameters(school)
        .dimension("bay", d -> d.onCreate(SavedSpacesTest::stock));
  }

  /** Two in one cell, the first of them on the far edge, and a third with no position. */
  private static void stock(Dimension dim) {
    SEA.resize(dim, 20, 9, 9);
    List<Entity> fish = Stream.generate(() -> dim.spawn(MODEL.kinds().get(0))).limit(3).toList();
    for (int i = 0; i < 2; i++) {
      SEA.moveTo(fish.get(i), 20 - i, 1, 2);
      BOARD.moveTo(fish.get(i), 3, 3);
      FOLLOWS.connect(fish.get(1 - i), fish.get(2), i + 0.5);
    }
  }

  private static List<Entity> fish(DimensionView dim) {
    return List.copyOf(dim.all(Query.EVERYTHING));
  }

  @BeforeEach
  void save() {
    saved = LocalSimulation.start(MODEL).snapshot();
    saves.write(saved);
  }

  @AfterEach
  void close() {
    saves.close();
  }

  @Test
  void sizesPositionsAndEdgesComeBack() {
    Snapshot loaded = saves.loadNewest(MODEL).orElseThrow();
    DimensionView bay = loaded.dimension("bay");
    List<Entity> fish = fish(bay);

    assertThat(loaded.stateHash()).isEqualTo(saved.stateHash());
    assertThat(SEA.search(bay, Query.EVERYTHING).nearest(15, 0, 0, 5))
        .containsExactly(fish.get(1), fish.get(0));
    assertThat(BOARD.countEmptyCells(bay)).isEqualTo(15);
    assertThat(FOLLOWS.search(bay, Query.EVERYTHING).leadingTo(fish.get(2)))
        .containsExactly(fish.get(1), fish.get(0));
    assertThat(FOLLOWS.weight(fish.get(0), fish.get(2))).isEqualTo(1.5);
  }

  @Test
  void whatAChangedSpaceOrRangeDoesNotAllowIsRefusedByName() {
    assertThatThrownBy(() -> saves.loadNewest(model(SEA.wrapping(), BOARD, SCHOOL).build()))
        .isInstanceOf(SaveException.class)
        .hasMessageContaining(
            "in dimension \"bay\", fish 0:1 at (20.0, 1.0, 2.0) is not within space \"sea\"");
    assertThatThrownBy(() -> saves.loadNewest(model(SEA, BOARD.onePerCell(), SCHOOL).build()))
        .hasMessageContaining("fish 0:1 shares cell (3, 3)");
    assertThatThrownBy(
            () -> saves.loadNewest(model(SEA, BOARD, Parameter.ofInt("school", 5, 0, 10)).build()))
        .hasMessageContaining("parameter \"school\" must be a whole number from 0 to 10, not 50");
  }

  @Test
  void savedSpaceStaysWhereItWasUntilAMigrationMovesItsOrigin() {
    ContinuousSpace sea = SEA.startingAt(-100, -100, -100);
    DimensionView kept =
        saves.loadNewest(model(sea, BOARD, SCHOOL).build()).orElseThrow().dimension("bay");
    assertThat(List.of(sea.minX(kept), sea.minZ(kept), sea.width(kept)))
        .containsExactly(0.0, 0.0, 20.0);

    Upgrade.Migration widen =
        (world, old) ->
            world.in(
                "bay",
                dim -> {
                  sea.setBounds(dim, -20, -9, -8, 40, 18, 17);
                  sea.moveTo(fish(dim).get(2), -20, -1, -2);
                  return null;
                });
    Model wide = model(sea, BOARD, SCHOOL).version(2, u -> u.migrate(widen)).build();
    Snapshot migrated = saves.loadNewest(wide).orElseThrow();
    saves.write(migrated);
    Snapshot loaded = saves.loadNewest(wide).orElseThrow();
    DimensionView bay = loaded.dimension("bay");

    assertThat(loaded.stateHash()).isEqualTo(migrated.stateHash());
    assertThat(sea.minZ(bay)).isEqualTo(-8);
    assertThat(sea.search(bay, Query.EVERYTHING).within(-19, -1, -2, 1))
        .containsExactly(fish(bay).get(2));
  }

  @Test
  void aMigrationCanPutItRight() {
    ContinuousSpace sea = SEA.wrapping();
    GridSpace board = Space.grid("tray", 4, 4).onePerCell();
    Parameter<Integer> school = Parameter.ofInt("school", 5, 0, 10);
    Upgrade.Migration mend =
        (world, old) -> {
          world.setParameter(school, 10);
          world.in(
              "bay",
              dim -> {
                Entity first = fish(dim).get(0);
                assertThat(sea.isPlaced(first)).isFalse();
                assertThat(sea.search(dim, Query.EVERYTHING).nearest(0, 0, 0, 9)).hasSize(1);
                assertThat(board.countAround(first, Neighbourhood.moore(0), first.kind())).isOne();
                sea.moveTo(first, first.get(sea.x()), first.get(sea.y()), first.get(sea.z()));
                board.moveBy(first, -1, 0);
                return null;
              });
        };
    Model changed =
        model(sea, board, school)
            .version(
                2,
                upgrade -> {
                  Stream.of(".x", ".y", ".width", ".height")
                      .forEach(
                          part ->
                              upgrade.rename(Upgrade.Part.FIELD, "board" + part, "tray" + part));
                  upgrade.migrate(mend);
                })
            .build();

    DimensionView bay = saves.loadNewest(changed).orElseThrow().dimension("bay");

    assertThat(sea.distance(fish(bay).get(0), fish(bay).get(1))).isEqualTo(1);
    assertThat(board.countEmptyCells(bay)).isEqualTo(14);
  }
}
