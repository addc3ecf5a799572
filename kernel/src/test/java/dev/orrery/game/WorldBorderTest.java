package dev.orrery.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.LocalSimulation;
import dev.orrery.game.WorldBorder.CenterBorder;
import dev.orrery.game.WorldBorder.ResizeBorder;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class WorldBorderTest {
  private final List<Double> sizes = new ArrayList<>();
  private final LocalSimulation world =
      Games.start(WorldBorder::addTo, dim -> sizes.add(WorldBorder.of(dim).size()));

  @Test
  void sizeMovesEvenlyAndStopsAtItsTargetWhereverTheCenterGoes() {
    world.execute(new ResizeBorder(100, 0));
    world.execute(new ResizeBorder(20, 4));
    world.step(1);
    assertThat(world.execute(new CenterBorder(5, 6))).isEqualTo(new WorldBorder(5, 6, 80, 20, 3));
    world.step(4);

    assertThat(sizes).containsExactly(80.0, 60.0, 40.0, 20.0, 20.0);
  }

  @Test
  void newTargetInMidMoveStartsFromWhereTheBorderIs() {
    world.execute(new ResizeBorder(100, 0));
    world.execute(new ResizeBorder(0, 4));
    world.step(2);
    world.execute(new ResizeBorder(70, 2));
    world.step(3);

    assertThat(sizes).containsExactly(75.0, 50.0, 60.0, 70.0, 70.0);
  }

  @Test
  void edgeIsInsideAndWhatIsOutsideIsClampedToIt() {
    world.execute(new CenterBorder(10, -10));
    WorldBorder border = world.execute(new ResizeBorder(4, 0));

    assertThat(border.contains(12, -12)).isTrue();
    assertThat(
            List.of(
                border.contains(12.01, -10),
                border.contains(10, -7.9),
                border.contains(Double.NaN, -10)))
        .containsOnly(false);
    assertThat(
            List.of(
                border.clampX(99),
                border.clampX(9),
                border.clampZ(Double.NEGATIVE_INFINITY),
                border.clampZ(Double.NaN)))
        .containsExactly(12.0, 9.0, -12.0, -10.0);
  }

  @Test
  void largestMoveDoesNotOverflow() {
    world.step(1);
    world.execute(new ResizeBorder(Double.MAX_VALUE, Long.MAX_VALUE));
    world.step(2);

    assertThat(sizes).isSorted().doesNotHaveDuplicates().allMatch(Double::isFinite);
    assertThat(world.read(WorldBorder::of).ticksLeft()).isEqualTo(Long.MAX_VALUE - 2);
  }

  @Test
  void impossibleBordersAreRefused() {
    assertThatThrownBy(() -> new ResizeBorder(Double.NaN, 0)).hasMessageContaining("not NaN");
    assertThatThrownBy(() -> new ResizeBorder(-1, 0))
        .hasMessageContaining("size must be 0 or more");
    assertThatThrownBy(() -> new ResizeBorder(1, -1)).hasMessageContaining("ticks");
    assertThatThrownBy(() -> new CenterBorder(0, Double.POSITIVE_INFINITY))
        .hasMessageContaining("z must be a finite");
  }
}
