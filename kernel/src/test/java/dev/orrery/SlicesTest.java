package dev.orrery;

import static dev.orrery.Worlds.N;
import static dev.orrery.Worlds.ROCK;
import static dev.orrery.Worlds.WALKER;
import static dev.orrery.Worlds.X;
import static dev.orrery.Worlds.after;
import static dev.orrery.Worlds.home;
import static dev.orrery.Worlds.numbered;
import static dev.orrery.Worlds.numbers;
import static dev.orrery.Worlds.run;
import static dev.orrery.Worlds.walker;
import static dev.orrery.Worlds.walkers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SlicesTest {
  private static void eachEntity(Dimension dim, Consumer<Entity> action) {
    dim.forEachSlice(WALKER, slice -> slice.forEach(action));
  }

  @Test
  void slicesCoverTheLivingOfEveryKindInTheOrderOfHandles() {
    run(
        dim -> {
          walkers(dim, 40_000).stream().filter(e -> e.get(N) % 8191 == 0).forEach(Entity::remove);
          dim.spawn(ROCK).set(N, -1);
          List<Integer> seen = new ArrayList<>();
          dim.forEachSlice(
              Query.having(N),
              slice -> Arrays.stream(slice.read(N), slice.start(), slice.end()).forEach(seen::add));
          assertThat(seen).hasSize(39_996).isEqualTo(numbers(dim));
        });
  }

  @Test
  void onlyWritingCopiesAPageAndOnlyOnce() {
    List<double[]> written = new ArrayList<>();
    List<int[]> read = new ArrayList<>();
    Consumer<Dimension> move =
        dim ->
            dim.forEachSlice(
                WALKER,
                slice -> {
                  written.add(slice.write(X));
                  read.add(slice.read(N));
                  slice.write(X)[0]++;
                });
    LocalSimulation world = home(dim -> walkers(dim, 3), move, move, move);

    Snapshot before = after(world, 2);
    Snapshot later = after(world, 2);

    assertThat(written.get(1)).isNotSameAs(written.get(0)).isSameAs(written.get(2));
    assertThat(read.get(1)).isSameAs(read.get(0));
    assertThat(numbered(before.dimension("home"), 0).get(X)).isEqualTo(1);
    assertThat(numbered(later.dimension("home"), 0).get(X)).isEqualTo(3);
  }

  @Test
  void structuralChangesWaitForTheEndOfTheLoop() {
    run(
        dim -> {
          walkers(dim, 4);
          eachEntity(
              dim,
              e -> {
                if (e.get(N) == 0) {
                  e.remove();
                  assertThat(e.isLeaving()).isTrue();
                  assertThatThrownBy(() -> e.teleportTo("home"))
                      .hasMessageContaining("already set to leave");
                } else if (e.get(N) == 1) {
                  e.changeKind(ROCK);
                } else {
                  walker(dim, 10 + e.get(N));
                }
                assertThat(numbers(dim)).containsExactly(0, 1, 2, 3);
              });
          assertThat(numbers(dim)).containsExactly(2, 3, 12, 13, 1);
        });
  }

  @Test
  void writeAfterSpawningOrTeleportingInTheLoopIsKept() {
    DimensionView home =
        run(
            dim -> {
              walkers(dim, 4);
              dim.forEachSlice(
                  WALKER,
                  slice -> {
                    int[] n = slice.write(N);
                    slice.entity(0).teleportTo("home");
                    walkers(dim, 100).forEach(e -> e.set(N, -1));
                    Arrays.fill(n, slice.start(), slice.end(), 7);
                  });
            });

    assertThat(numbers(home)).hasSize(104).filteredOn(n -> n == 7).hasSize(4);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void fieldBeingReadCannotBeWrittenWhetherOrNotItsPageIsShared(boolean snapshot) {
    LocalSimulation world =
        home(
            dim -> walkers(dim, 2),
            dim -> {
              dim.forEachSlice(
                  WALKER,
                  slice -> {
                    slice.read(X);
                    assertThatThrownBy(() -> slice.entity(0).set(X, 1))
                        .hasMessageContaining("\"x\" cannot be written");
                    assertThatThrownBy(() -> slice.write(X))
                        .hasMessageContaining("\"x\" cannot be written");
                  });
              numbered(dim, 0).add(X, 5);
            });
    world.step();
    if (snapshot) {
      world.snapshot();
    }

    assertThat(numbered(after(world, 1).dimension("home"), 0).get(X)).isEqualTo(5);
  }

  @Test
  void nestedLoopMayReadWhatTheOuterOneWrites() {
    DimensionView home =
        run(
            dim -> {
              walkers(dim, 3);
              dim.forEachSlice(
                  WALKER,
                  outer -> {
                    int[] n = outer.write(N);
                    dim.forEachSlice(
                        WALKER,
                        inner ->
                            n[0] = Arrays.stream(inner.read(N), inner.start(), inner.end()).sum());
                  });
            });

    assertThat(numbers(home)).containsExactly(3, 1, 2);
  }

  @Test
  void misuseOfASliceIsNamed() {
    run(
        dim -> {
          dim.spawn(ROCK);
          List<Slice> kept = new ArrayList<>();
          dim.forEachSlice(
              ROCK,
              slice -> {
                kept.add(slice);
                assertThatThrownBy(() -> slice.read(X))
                    .hasMessageContaining("\"rock\" has no field \"x\"");
                assertThatThrownBy(() -> slice.entity(1))
                    .hasMessageContaining("index 1 is outside");
              });
          assertThatThrownBy(() -> kept.get(0).write(N))
              .hasMessageContaining("used after the call");
        });
  }

  @Test
  void innerLoopReleasesItsOwnFieldsAndNotTheOuterOnes() {
    run(
        dim -> {
          Entity e = walker(dim, 0);
          dim.forEachSlice(
              WALKER,
              outer -> {
                dim.forEachSlice(
                    WALKER,
                    inner -> {
                      inner.read(X);
                      outer.read(N);
                      inner.read(N);
                    });
                assertThat(e.add(X, 1)).isEqualTo(1);
                assertThatThrownBy(() -> e.set(N, 1))
                    .hasMessageContaining("\"n\" cannot be written");
              });
          assertThat(e.add(N, 1)).isEqualTo(1);
        });
  }
}
