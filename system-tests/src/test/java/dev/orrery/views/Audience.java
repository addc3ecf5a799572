package dev.orrery.views;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Box;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Snapshot;
import dev.orrery.Stepper;
import dev.orrery.View;
import dev.orrery.ViewSpec;
import dev.orrery.WorldView;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;

/** Views of a fair, whose readers are quick or slow, and whose mirrors are held to the world. */
final class Audience {
  private final List<Reader> readers = new ArrayList<>();
  private final Random random;

  /** How many entities have been compared, so that a test can see that any was. */
  int compared;

  private record Reader(
      View view, Mirror mirror, Function<WorldView, Mirror> expected, int oneIn) {}

  Audience(Fair fair, Stepper simulation, long seed) {
    random = new Random(seed);
    Snapshot start = simulation.snapshot();
    for (String dimension : Fair.DIMENSIONS) {
      for (Entity player : start.dimension(dimension).all(fair.player)) {
        EntityId id = player.id();
        int radius = readers.isEmpty() ? 35 : random.nextInt(12);
        add(
            simulation,
            fair,
            ViewSpec.around(id, fair.shape.space, radius),
            w -> fair.around(w, id, radius));
      }
      Box box = Box.at(random.nextInt(-9, 30), random.nextInt(-9, 30), 1, 20, 15, 30);
      add(
          simulation,
          fair,
          ViewSpec.of(dimension, fair.shape.space, box),
          w -> fair.in(w, dimension, box));
    }
  }

  private void add(
      Stepper simulation, Fair fair, ViewSpec spec, Function<WorldView, Mirror> expected) {
    View view =
        simulation.openView(
            spec.kinds(fair.player, fair.guest).fields(Fair.SHOWN).layers(Fair.GROUND));
    readers.add(new Reader(view, new Mirror(), expected, readers.size() % 3 == 0 ? 9 : 1));
  }

  void pollAndCompareWith(WorldView world) {
    for (Reader reader : readers) {
      if (random.nextInt(reader.oneIn) == 0) {
        reader.view.poll().ifPresent(update -> reader.mirror.apply(update, Fair.GROUND));
        Mirror expected = reader.expected.apply(world);
        assertThat(reader.mirror.dimension).isEqualTo(expected.dimension);
        assertThat(reader.mirror.entities).isEqualTo(expected.entities);
        assertThat(reader.mirror.cells).isEqualTo(expected.cells);
        assertThat(reader.view.poll()).isEmpty();
        compared += expected.entities.size();
      }
    }
  }
}
