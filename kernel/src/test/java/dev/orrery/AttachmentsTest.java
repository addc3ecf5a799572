package dev.orrery;

import static dev.orrery.Worlds.numbered;
import static dev.orrery.Worlds.numbers;
import static dev.orrery.Worlds.run;
import static dev.orrery.Worlds.walkers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AttachmentsTest {
  @Test
  void ridersKeepTheOrderOfMounting() {
    run(
        dim -> {
          List<Entity> all = walkers(dim, 5);
          Entity mount = all.get(0);
          all.subList(1, 5).forEach(rider -> rider.attachTo(mount));
          all.get(1).attachTo(mount);
          all.get(3).detach();
          assertThat(numbers(mount.riders())).containsExactly(2, 4, 1);
          assertThat(all.get(3).mount()).isNull();
          assertThat(all.get(4).mount()).isEqualTo(mount);
        });
  }

  @Test
  void removingAMountLeavesItsRidersOnFoot() {
    run(
        dim -> {
          List<Entity> all = walkers(dim, 3);
          all.get(1).attachTo(all.get(0));
          all.get(2).attachTo(all.get(1));
          all.get(1).remove();
          assertThat(all.get(0).riders()).isEmpty();
          assertThat(all.get(2).mount()).isNull();
        });
  }

  @Test
  void cycleIsRefusedAndChangesNothing() {
    run(
        dim -> {
          List<Entity> all = walkers(dim, 3);
          all.get(1).attachTo(all.get(0));
          all.get(2).attachTo(all.get(1));
          assertThatThrownBy(() -> all.get(1).attachTo(all.get(2)))
              .hasMessageStartingWith("walker 0:2 cannot ride on walker 0:3");
          assertThatThrownBy(() -> all.get(2).attachTo(all.get(2)))
              .isInstanceOf(IllegalArgumentException.class);
          assertThat(all.get(1).mount()).isEqualTo(all.get(0));
        });
  }

  @Test
  void treeOfAnyDepthTravels() {
    int depth = 100_000;
    DimensionView home =
        run(
            dim -> {
              List<Entity> all = walkers(dim, depth);
              IntStream.range(1, depth).forEach(n -> all.get(n).attachTo(all.get(n - 1)));
              all.get(0).teleportTo("home");
            });

    assertThat(Stream.iterate(numbered(home, depth - 1), Objects::nonNull, Entity::mount).count())
        .isEqualTo(depth);
  }
}
