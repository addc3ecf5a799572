package dev.orrery.game;

import dev.orrery.Command;
import dev.orrery.Field;
import dev.orrery.Model;
import dev.orrery.SharedState;
import dev.orrery.ValueField;
import dev.orrery.World;

/**
 * The world's clock at one tick. A new world is at time 0 of day 0, with days of 24,000 ticks.
 *
 * @param day from 0. It stops at {@code Long.MAX_VALUE}.
 * @param time ticks since the day began, below {@code dayLength}
 * @param dayLength in ticks
 * @param frozen whether the clock stands still as ticks pass
 */
public record TimeOfDay(long day, int time, int dayLength, boolean frozen) {
  private static final ValueField<ClockReading> LAST_SET =
      Field.ofValue(
          "orrery.time-of-day",
          ClockReading.class,
          new ClockReading(0, new TimeOfDay(0, 0, 24_000, false)));

  /** Adds the clock and its commands to a model. */
  public static void addTo(Model.Builder model) {
    model
        .shared(LAST_SET)
        .commands(
            SetTimeOfDay.class, AddTimeOfDay.class, FreezeTimeOfDay.class, SetDayLength.class);
  }

  /** The clock now. */
  public static TimeOfDay of(SharedState state) {
    ClockReading last = GameChecks.require(state, LAST_SET, TimeOfDay.class).get(LAST_SET);
    return last.clock.frozen ? last.clock : last.clock.plus(state.tick() - last.tick);
  }

  private TimeOfDay plus(long ticks) {
    long rest = time + ticks % dayLength;
    long days = GameChecks.sum(ticks / dayLength, rest / dayLength);
    return new TimeOfDay(GameChecks.sum(day, days), (int) (rest % dayLength), dayLength, frozen);
  }

  private TimeOfDay storeIn(World world) {
    world.shared().set(LAST_SET, new ClockReading(world.tick(), this));
    return this;
  }

  private record ClockReading(long tick, TimeOfDay clock) {}

  /** Sets the time within the present day, and returns the clock. */
  public record SetTimeOfDay(int time) implements Command<TimeOfDay> {
    /** Throws if the time, in ticks, is negative. The command fails unless it is within a day. */
    public SetTimeOfDay {
      GameChecks.requireAtLeast("the time of day", 0, time);
    }

    @Override
    public TimeOfDay run(World world) {
      TimeOfDay now = of(world);
      if (time >= now.dayLength) {
        throw new IllegalArgumentException(
            "the time of day must be from 0 to " + (now.dayLength - 1) + ", not " + time);
      }
      return new TimeOfDay(now.day, time, now.dayLength, now.frozen).storeIn(world);
    }
  }

  /** Puts the clock forward, even a frozen one, and returns it. */
  public record AddTimeOfDay(long ticks) implements Command<TimeOfDay> {
    /** Throws if the ticks are negative. */
    public AddTimeOfDay {
      GameChecks.requireAtLeast("the ticks to add", 0, ticks);
    }

    @Override
    public TimeOfDay run(World world) {
      return of(world).plus(ticks).storeIn(world);
    }
  }

  /** Stops the clock, or lets it go on from where it stopped, and returns it. */
  public record FreezeTimeOfDay(boolean frozen) implements Command<TimeOfDay> {
    @Override
    public TimeOfDay run(World world) {
      TimeOfDay now = of(world);
      return new TimeOfDay(now.day, now.time, now.dayLength, frozen).storeIn(world);
    }
  }

  /** Sets the ticks in a day, and returns the clock. The time is scaled, so noon stays noon. */
  public record SetDayLength(int ticks) implements Command<TimeOfDay> {
    /** Throws unless the ticks are 1 or more. */
    public SetDayLength {
      GameChecks.requireAtLeast("the ticks in a day", 1, ticks);
    }

    @Override
    public TimeOfDay run(World world) {
      TimeOfDay now = of(world);
      int time = (int) ((long) now.time * ticks / now.dayLength);
      return new TimeOfDay(now.day, time, ticks, now.frozen).storeIn(world);
    }
  }
}
