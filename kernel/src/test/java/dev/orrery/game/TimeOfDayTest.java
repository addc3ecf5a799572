package dev.orrery.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.LocalSimulation;
import dev.orrery.Snapshot;
import dev.orrery.game.TimeOfDay.AddTimeOfDay;
import dev.orrery.game.TimeOfDay.FreezeTimeOfDay;
import dev.orrery.game.TimeOfDay.SetDayLength;
import dev.orrery.game.TimeOfDay.SetTimeOfDay;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimeOfDayTest {
  private final List<Integer> seen = new ArrayList<>();
  private final LocalSimulation world =
      Games.start(TimeOfDay::addTo, dim -> seen.add(TimeOfDay.of(dim).time()));

  @Test
  void clockFollowsTheTicksIntoTheNextDay() {
    world.execute(new SetTimeOfDay(23_998));
    Snapshot before = world.snapshot();
    world.step(3);

    assertThat(seen).containsExactly(23_999, 0, 1);
    assertThat(world.read(TimeOfDay::of)).isEqualTo(new TimeOfDay(1, 1, 24_000, false));
    assertThat(TimeOfDay.of(before).time()).isEqualTo(23_998);
  }

  @Test
  void frozenClockMovesOnlyByCommandAndGoesOnFromThere() {
    world.step(1);
    world.execute(new FreezeTimeOfDay(true));
    world.step(2);
    world.execute(new AddTimeOfDay(48_010));
    world.step(1);
    world.execute(new FreezeTimeOfDay(false));
    world.step(1);

    assertThat(seen).containsExactly(1, 1, 1, 11, 12);
    assertThat(world.execute(new SetTimeOfDay(5)).day()).isEqualTo(2);
  }

  @Test
  void newDayLengthKeepsTheDayAndTheHour() {
    world.execute(new AddTimeOfDay(36_000));

    assertThat(world.execute(new SetDayLength(2_000_000_000)))
        .isEqualTo(new TimeOfDay(1, 1_000_000_000, 2_000_000_000, false));
    assertThat(world.execute(new SetDayLength(10))).isEqualTo(new TimeOfDay(1, 5, 10, false));
  }

  @Test
  void dayStopsAtTheLargestLong() {
    world.execute(new SetDayLength(1));
    world.execute(new AddTimeOfDay(Long.MAX_VALUE));
    world.step(2);

    assertThat(world.execute(new AddTimeOfDay(Long.MAX_VALUE)).day()).isEqualTo(Long.MAX_VALUE);
  }

  @Test
  void timesThatNoDayHasAreRefused() {
    assertThatThrownBy(() -> world.execute(new SetTimeOfDay(24_000)))
        .hasMessage("the time of day must be from 0 to 23999, not 24000");
    assertThatThrownBy(() -> new SetTimeOfDay(-1)).hasMessageContaining("0 or more, not -1");
    assertThatThrownBy(() -> new AddTimeOfDay(-1)).hasMessageContaining("0 or more, not -1");
    assertThatThrownBy(() -> new SetDayLength(0)).hasMessageContaining("1 or more, not 0");
  }
}
