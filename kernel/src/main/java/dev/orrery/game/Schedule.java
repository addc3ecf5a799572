package dev.orrery.game;

import dev.orrery.BooleanField;
import dev.orrery.Command;
import dev.orrery.Field;
import dev.orrery.Model;
import dev.orrery.SharedState;
import dev.orrery.Storage;
import dev.orrery.TimerId;
import dev.orrery.World;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Commands that are to run later, under names by which they are listed, replaced and cancelled. */
public final class Schedule {
  /** A storage cannot be asked whether the model has it, and a field can. */
  private static final BooleanField ADDED = Field.ofBoolean("orrery.schedule", true);

  private static final Storage<Booking> BOOKINGS = Storage.of("orrery.schedule", Booking.class);

  private Schedule() {}

  /** Adds the schedule and its commands to a model. */
  public static void addTo(Model.Builder model) {
    model
        .shared(ADDED)
        .sharedStorage(BOOKINGS)
        .commands(ScheduleCommand.class, CancelScheduled.class, AdvanceSchedule.class);
  }

  /** The tasks that are still to run, sorted by name. */
  public static List<Task> tasks(SharedState state) {
    return bookings(state).values().stream().map(Booking::task).toList();
  }

  /** The task of that name, if it is still to run. */
  public static Optional<Task> task(SharedState state, String name) {
    return Optional.ofNullable(bookings(state).get(name)).map(Booking::task);
  }

  private static Map<String, Booking> bookings(SharedState state) {
    GameChecks.require(state, ADDED, Schedule.class);
    return state.storage(BOOKINGS);
  }

  /**
   * A command that is waiting.
   *
   * @param name unique in the schedule
   * @param nextTick at whose end it runs next
   * @param periodTicks 0 if it runs once
   * @param note what it was scheduled with, for people to read
   */
  public record Task(String name, long nextTick, long periodTicks, String note) {}

  /**
   * When a command is to run. Start from {@link #after} or {@link #at}.
   *
   * @param ticks a delay, or the number of a tick
   * @param isDelay whether {@code ticks} is a delay
   * @param periodTicks 0 to run once
   */
  public record When(long ticks, boolean isDelay, long periodTicks) {
    /** Throws unless the ticks are 1 or more, and the period is 0 or more. */
    public When {
      GameChecks.requireAtLeast(isDelay ? "the delay" : "the tick", 1, ticks);
      GameChecks.requireAtLeast("the period", 0, periodTicks);
    }

    /** Once, after so many ticks. 1 means the end of the next tick. */
    public static When after(long delayTicks) {
      return new When(delayTicks, true, 0);
    }

    /** Once, at the end of that tick. */
    public static When at(long tick) {
      return new When(tick, false, 0);
    }

    /**
     * A schedule that starts at this time, and repeats every {@code period} ticks, which is 1 or
     * more, whether or not the command fails.
     */
    public When thenEvery(long period) {
      GameChecks.requireAtLeast("the period", 1, period);
      return new When(ticks, isDelay, period);
    }
  }

  /**
   * Schedules a command in place of any of that name, and returns the task. It fails if the tick
   * has passed. If the command runs only once, its name is free again just before it runs.
   */
  public record ScheduleCommand(String name, When when, Command<?> command, String note)
      implements Command<Task> {
    /** Throws if the name is blank, or longer than 256 characters. */
    public ScheduleCommand {
      GameChecks.requireName("scheduled command", name);
      Objects.requireNonNull(when, "when is null");
      Objects.requireNonNull(command, "the command is null");
      Objects.requireNonNull(note, "the note is null");
    }

    /** Schedules a command under a name, with an empty note. */
    public ScheduleCommand(String name, When when, Command<?> command) {
      this(name, when, command, "");
    }

    @Override
    public Task run(World world) {
      long delay = when.isDelay ? when.ticks : when.ticks - world.tick();
      if (delay < 1) {
        throw new IllegalArgumentException(
            "tick " + when.ticks + " has passed; the next is " + (world.tick() + 1));
      }
      world.run(new CancelScheduled(name));
      Task task = new Task(name, GameChecks.sum(world.tick(), delay), when.periodTicks, note);
      // The entry has a timer of its own, since a command that fails would undo its update too.
      TimerId books = setTimer(world, delay, new AdvanceSchedule(name));
      bookings(world).put(name, new Booking(task, books, setTimer(world, delay, command)));
      return task;
    }

    private TimerId setTimer(World world, long delay, Command<?> work) {
      return when.periodTicks == 0
          ? world.setTimer(delay, work)
          : world.setRepeatingTimer(delay, when.periodTicks, work);
    }
  }

  /** Cancels the command of that name, and returns whether there was one. */
  public record CancelScheduled(String name) implements Command<Boolean> {
    /** Throws if the name is blank, or longer than 256 characters. */
    public CancelScheduled {
      GameChecks.requireName("scheduled command", name);
    }

    @Override
    public Boolean run(World world) {
      Booking booking = bookings(world).remove(name);
      if (booking == null) {
        return false;
      }
      world.cancelTimer(booking.books);
      world.cancelTimer(booking.work);
      return true;
    }
  }

  private record Booking(Task task, TimerId books, TimerId work) {}

  /** Runs just before the command of that name. */
  private record AdvanceSchedule(String name) implements Command<Boolean> {
    @Override
    public Boolean run(World world) {
      Booking booking = Objects.requireNonNull(bookings(world).get(name));
      long period = booking.task.periodTicks;
      if (period == 0) {
        bookings(world).remove(name);
        return false;
      }
      Task next = new Task(name, GameChecks.sum(world.tick(), period), period, booking.task.note);
      bookings(world).put(name, new Booking(next, booking.books, booking.work));
      return true;
    }
  }
}
