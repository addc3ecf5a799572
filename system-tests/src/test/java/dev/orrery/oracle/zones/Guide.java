package dev.orrery.oracle.zones;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Commands;
import dev.orrery.FailurePolicy;
import dev.orrery.Model;
import dev.orrery.Outcome;
import dev.orrery.OutcomeException;
import dev.orrery.Stepper;
import dev.orrery.machine.Machine;
import dev.orrery.runtime.Settings;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;

/** Takes a real world through an itinerary, and holds its outcomes and its state to the oracle. */
final class Guide {
  final Itinerary itinerary;
  final Model model;

  /** How many moves the world has had. */
  int place;

  /** Whether the disk has been told to fail, so that input may be said not to be durable. */
  boolean diskMayFail;

  private final Map<CompletableFuture<Outcome<Void>>, Task> sent = new LinkedHashMap<>();

  Guide(Itinerary itinerary) {
    this.itinerary = itinerary;
    model = ZonedModel.of(itinerary.shape).model;
  }

  static Settings.Builder settings(int threads) {
    return Settings.builder()
        .threads(threads)
        .seed(1)
        .tickRate(0)
        .onFailure(FailurePolicy.QUARANTINE)
        .set("orrery.paging.memory", "96KiB");
  }

  /** Runs a seed, and names it if it fails. */
  static void run(String property, long seed, Runnable trial) {
    try {
      trial.run();
    } catch (AssertionError | RuntimeException e) {
      throw new AssertionError(
          "-D%s=%d fails, with %s: %s".formatted(property, seed, Shape.of(seed), e.getMessage()),
          e);
    }
  }

  /** The seeds of a property such as {@code 1-100}, or {@code 7}. */
  static long[] seeds(String property, int byDefault) {
    String[] ends = System.getProperty(property, "1-" + byDefault).split("-");
    return LongStream.rangeClosed(Long.parseLong(ends[0]), Long.parseLong(ends[ends.length - 1]))
        .toArray();
  }

  boolean hasMoves() {
    return place < itinerary.moves.size();
  }

  boolean ticksNext() {
    return itinerary.moves.get(place) instanceof Itinerary.Tick;
  }

  /** Makes the next move, and says whether it was a command that has been acknowledged. */
  boolean move(Stepper world) {
    Itinerary.Move move = itinerary.moves.get(place++);
    if (move instanceof Itinerary.Tick tick) {
      tick.messages().forEach(task -> sent.put(world.send(task.dimension(), task), task));
      world.step();
      return false;
    }
    try {
      if (move instanceof Itinerary.Execute execute) {
        long result = world.execute(new ZonedModel.Errand(itinerary.shape.seed(), execute.task()));
        assertThat(new Itinerary.Execute(execute.task(), result)).isEqualTo(execute);
        assertThat(execute.task().fails()).as("%s was to fail", execute).isFalse();
      } else {
        assertThat(world.execute(Commands.endQuarantine(((Itinerary.Resume) move).dimension())))
            .isTrue();
      }
      return true;
    } catch (OutcomeException e) {
      if (move instanceof Itinerary.Execute execute && execute.task().fails()) {
        assertThat(e).hasMessageContaining("planned " + execute.result());
      } else if (!diskMayFail || e.status() != Outcome.Status.NOT_DURABLE) {
        throw e;
      }
      return false;
    }
  }

  /** A snapshot lets the open pages leave memory, and a view leaves them open, so both are used. */
  void look(Stepper world, boolean bySnapshot) {
    if (bySnapshot) {
      itinerary.check(world.snapshot(), place, true);
    } else {
      world.read(
          view -> {
            itinerary.check(view, place, false);
            return true;
          });
    }
  }

  /** For after a close, by which every message has its outcome. */
  void checkOutcomes() {
    sent.forEach(
        (future, task) -> {
          if (Machine.current() != null) {
            Machine.current().runUntil(future::isDone);
          }
          Outcome.Status status = future.join().status();
          boolean isExcused = diskMayFail && status == Outcome.Status.NOT_DURABLE;
          assertThat(isExcused ? Outcome.Status.DONE : status)
              .as("the outcome of %s", task)
              .isEqualTo(task.fails() ? Outcome.Status.FAILED : Outcome.Status.DONE);
        });
    sent.clear();
  }
}
