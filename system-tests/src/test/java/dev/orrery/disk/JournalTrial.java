package dev.orrery.disk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.LocalSimulation;
import dev.orrery.Outcome;
import dev.orrery.OutcomeException;
import dev.orrery.Snapshot;
import dev.orrery.Stepper;
import dev.orrery.WorldView;
import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.Saves;
import dev.orrery.runtime.SaveSettings;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.SimulationRuntime;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;

/** A host that takes a journaled simulation through a script, and notes what it is promised. */
final class JournalTrial {
  enum Step {
    SUBMIT,
    EXECUTE,
    SEND,
    TICK,
    SAVE
  }

  /** With two saves kept, the second here deletes a save and its journal. */
  static final List<Step> SCRIPT =
      List.of(
          Step.SUBMIT,
          Step.SEND,
          Step.TICK,
          Step.SAVE,
          Step.EXECUTE,
          Step.TICK,
          Step.SEND,
          Step.SAVE,
          Step.SUBMIT,
          Step.SAVE,
          Step.SEND);

  /** The steps up to here may meet a fault. The rest show that a save mends it. */
  static final int FAULTY_STEPS = 9;

  /** An unbroken run with no disk, after each count of steps. */
  private static final List<Snapshot> UNBROKEN = unbroken();

  private static final List<String> HASHES = UNBROKEN.stream().map(Snapshot::stateHash).toList();

  final Disk disk;
  final PowerCuts cuts;
  private final SimulationRuntime runtime;

  JournalTrial(SimulationRuntime runtime, Disk disk, int promised) {
    this.runtime = runtime;
    this.disk = disk;
    cuts = new PowerCuts(disk, promised);
  }

  Simulation start() {
    return runtime.start(
        Worlds.MODEL,
        runtime.settings().toBuilder()
            .saveStore(disk.store())
            .journal(SaveSettings.Journal.ON)
            .keepSaves(2)
            .build());
  }

  /** Takes some steps, and says whether the disk kept all that they asked it to. */
  boolean play(Simulation simulation, int from, int to) {
    boolean allDurable = true;
    for (int index = from; index < to; index++) {
      boolean durable = take(simulation, index);
      if (durable && SCRIPT.get(index) != Step.TICK) {
        cuts.promise(index + 1);
      }
      allDurable &= durable;
      assertThat(simulation.snapshot().stateHash())
          .as("the world after step %s", index)
          .isEqualTo(HASHES.get(index + 1));
    }
    return allDurable;
  }

  /** Gives the count of steps that a recovered world has had, which is at least the promised. */
  static int assertHolds(WorldView world, int promised) {
    List<Integer> told = Worlds.receipts(UNBROKEN.get(promised));
    assertThat(Worlds.receipts(world)).doesNotHaveDuplicates().containsAll(told);
    assertThat(world.stateHash()).isIn(HASHES.subList(promised, HASHES.size()));
    return HASHES.lastIndexOf(world.stateHash());
  }

  /** The same for a disk, which is only read. */
  static void assertHolds(Disk rebooted, int promised) {
    Saves saves = Saves.in(rebooted.store(), 1);
    saves.numbers().forEach(saves::verify);
    assertHolds(saves.loadNewest(Worlds.MODEL).orElse(UNBROKEN.get(0)), promised);
  }

  private static boolean take(Stepper world, int index) {
    return switch (SCRIPT.get(index)) {
      case SUBMIT -> isDone(world.submit(new Worlds.Order("c", index)));
      case EXECUTE -> execute(world, index);
      case SEND -> {
        CompletableFuture<Outcome<Void>> outcome = world.send("a", new Worlds.Letter(index));
        world.step();
        yield isDone(outcome);
      }
      case TICK -> {
        world.step();
        yield true;
      }
      case SAVE -> !(world instanceof Simulation simulation) || save(simulation);
    };
  }

  private static boolean isDone(CompletableFuture<? extends Outcome<?>> told) {
    Outcome<?> outcome = told.orTimeout(60, TimeUnit.SECONDS).join();
    assertThat(outcome.status()).isIn(Outcome.Status.DONE, Outcome.Status.NOT_DURABLE);
    return outcome.succeeded();
  }

  private static boolean execute(Stepper world, int index) {
    try {
      return world.execute(new Worlds.Order("d", index)) == index;
    } catch (OutcomeException notDurable) {
      assertThat(notDurable).hasMessageContaining("it took effect");
      return false;
    }
  }

  private static boolean save(Simulation simulation) {
    try {
      simulation.save().orTimeout(60, TimeUnit.SECONDS).join();
      return true;
    } catch (CompletionException failure) {
      assertThat(failure).cause().isInstanceOf(SaveException.class);
      return false;
    }
  }

  private static List<Snapshot> unbroken() {
    try (LocalSimulation world = LocalSimulation.start(Worlds.MODEL)) {
      List<Snapshot> states = new ArrayList<>(List.of(world.snapshot()));
      for (int index = 0; index < SCRIPT.size(); index++) {
        if (SCRIPT.get(index) == Step.SUBMIT) {
          world.execute(new Worlds.Order("c", index));
        } else {
          take(world, index);
        }
        states.add(world.snapshot());
      }
      return states;
    }
  }
}
