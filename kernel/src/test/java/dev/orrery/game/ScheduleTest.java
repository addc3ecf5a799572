package dev.orrery.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Command;
import dev.orrery.Field;
import dev.orrery.ListField;
import dev.orrery.LocalSimulation;
import dev.orrery.World;
import dev.orrery.game.Schedule.CancelScheduled;
import dev.orrery.game.Schedule.ScheduleCommand;
import dev.orrery.game.Schedule.Task;
import dev.orrery.game.Schedule.When;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScheduleTest {
  private static final ListField<String> LOG = Field.ofList("log", String.class);

  private final LocalSimulation world =
      Games.start(
          model -> model.with(Schedule::addTo).shared(LOG).commands(Mark.class, FailBefore.class));

  record Mark(String text) implements Command<Boolean> {
    @Override
    public Boolean run(World world) {
      return world.shared().get(LOG).add(text + world.tick());
    }
  }

  record FailBefore(long tick) implements Command<Boolean> {
    @Override
    public Boolean run(World world) {
      world.run(new Mark("ok"));
      if (world.tick() < tick) {
        throw new IllegalStateException("too early");
      }
      return true;
    }
  }

  private List<String> logAfter(long ticks) {
    world.step(ticks);
    return world.snapshot().shared().get(LOG);
  }

  @Test
  void commandsRunAtTheirTickAfterTheirDelayAndEveryPeriod() {
    world.step(2);
    world.execute(new ScheduleCommand("at", When.at(4), new Mark("at")));
    world.execute(new ScheduleCommand("in", When.after(4), new Mark("in")));
    world.execute(
        new ScheduleCommand("every", When.after(1).thenEvery(2), new Mark("every"), "a note"));
    assertThat(world.read(Schedule::tasks)).extracting(Task::nextTick).containsExactly(4L, 3L, 6L);

    assertThat(logAfter(5)).containsExactly("every3", "at4", "every5", "in6", "every7");
    assertThat(world.read(Schedule::tasks)).containsExactly(new Task("every", 9, 2, "a note"));
  }

  @Test
  void nameIsReplacedOrCancelled() {
    world.execute(new ScheduleCommand("a", When.after(1).thenEvery(1), new Mark("old")));
    world.execute(new ScheduleCommand("a", When.after(3), new Mark("new")));
    world.execute(new ScheduleCommand("b", When.after(2), new Mark("cancelled")));

    assertThat(world.execute(new CancelScheduled("b"))).isTrue();
    assertThat(world.execute(new CancelScheduled("b"))).isFalse();
    assertThat(logAfter(2)).isEmpty();
    assertThat(Schedule.task(world.snapshot(), "a")).contains(new Task("a", 3, 0, ""));
    assertThat(logAfter(3)).containsExactly("new3");
  }

  @Test
  void failingCommandIsUndoneAndGoesOnRepeatingOrFreesItsName() {
    world.execute(new ScheduleCommand("once", When.after(1), new FailBefore(3)));
    world.execute(new ScheduleCommand("again", When.after(2).thenEvery(1), new FailBefore(3)));

    assertThat(logAfter(2)).isEmpty();
    assertThat(world.read(Schedule::tasks)).containsExactly(new Task("again", 3, 1, ""));
    assertThat(logAfter(2)).containsExactly("ok3", "ok4");
  }

  @Test
  void commandMayReuseOrCancelItsOwnName() {
    world.execute(
        new ScheduleCommand(
            "a", When.after(1), new ScheduleCommand("a", When.after(2), new Mark("a"))));
    world.execute(new ScheduleCommand("b", When.after(1).thenEvery(1), new CancelScheduled("b")));

    assertThat(logAfter(1)).isEmpty();
    assertThat(world.read(Schedule::tasks)).extracting(Task::name).containsExactly("a");
    assertThat(logAfter(4)).containsExactly("a3");
  }

  @Test
  void tickThatHasPassedIsRefusedAndReplacesNothing() {
    world.step(5);
    world.execute(new ScheduleCommand("a", When.at(6), new Mark("kept")));

    assertThatThrownBy(() -> world.execute(new ScheduleCommand("a", When.at(5), new Mark("late"))))
        .hasMessage("tick 5 has passed; the next is 6");
    assertThatThrownBy(() -> When.after(0)).hasMessageContaining("delay must be 1 or more");
    assertThatThrownBy(() -> When.at(1).thenEvery(0))
        .hasMessageContaining("period must be 1 or more");
    assertThat(logAfter(1)).containsExactly("kept6");
  }

  @Test
  void longestDelayAndPeriodDoNotWrapAround() {
    world.step(1);
    world.execute(new ScheduleCommand("a", When.after(Long.MAX_VALUE), new Mark("never")));
    world.execute(new ScheduleCommand("b", When.after(1).thenEvery(Long.MAX_VALUE), new Mark("b")));

    assertThat(logAfter(3)).containsExactly("b2");
    assertThat(world.read(Schedule::tasks))
        .extracting(Task::nextTick)
        .containsExactly(Long.MAX_VALUE, Long.MAX_VALUE);
  }
}
