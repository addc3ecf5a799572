package dev.orrery.disk;

import static dev.orrery.disk.JournalTrial.FAULTY_STEPS;
import static dev.orrery.disk.JournalTrial.SCRIPT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Outcome;
import dev.orrery.Snapshot;
import dev.orrery.disk.Disk.Fault;
import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.Saves;
import dev.orrery.runtime.SaveSettings;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.SimulationRuntime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The journal and the saves have a thread each, so their calls interleave differently from run to
 * run. All of this holds for any order, and a failure lists the calls that led to it.
 */
class JournalFaultsTest {
  @AutoClose
  private static final SimulationRuntime RUNTIME =
      SimulationRuntime.create(Settings.builder().threads(1).build());

  private final Set<String> seen = new HashSet<>();

  @Test
  void powerCutAtAnyCallKeepsEveryInputThatWasToldDone() {
    JournalTrial trial = new JournalTrial(RUNTIME, new Disk(), 0);
    try (Simulation simulation = trial.start()) {
      assertThat(trial.play(simulation, 0, SCRIPT.size())).isTrue();
    }

    trial.cuts.afterEachCallFrom(
        0,
        2,
        (rebooted, promised) -> {
          JournalTrial.assertHolds(rebooted, promised);
          JournalTrial next = new JournalTrial(RUNTIME, rebooted, promised);
          Volume afterTheRest;
          try (Simulation simulation = next.start()) {
            int steps = JournalTrial.assertHolds(simulation.snapshot(), promised);
            assertThat(next.play(simulation, steps, SCRIPT.size())).isTrue();
            afterTheRest = rebooted.now().lost();
          }
          JournalTrial.assertHolds(new Disk(afterTheRest), SCRIPT.size());
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"ONCE", "FOR_GOOD"})
  void failureOfAnyCallBreaksNoPromiseAndASaveMendsIt(Fault fault) {
    Cases.atEachCall(
        fault,
        call -> {
          JournalTrial trial = new JournalTrial(RUNTIME, new Disk(), 0);
          trial.disk.fail(fault, call);
          AtomicBoolean reached = new AtomicBoolean();
          try (Simulation simulation = startOrHealAndRetry(trial, reached)) {
            trial.play(simulation, 0, FAULTY_STEPS);
            reached.compareAndSet(false, trial.disk.heal());
            assertThat(trial.play(simulation, FAULTY_STEPS, SCRIPT.size()))
                .as("all is durable after healing")
                .isTrue();
          }
          assertThat(trial.disk.openChannels).isEmpty();
          trial.cuts.skipping(seen).afterEachPromise(JournalTrial::assertHolds);
          return reached.get();
        });
  }

  @Test
  void failingJournalTellsNotDurableWhileTicksGoOnUntilASaveSucceeds() {
    JournalTrial trial = new JournalTrial(RUNTIME, new Disk(), 0);
    try (Simulation simulation = trial.start()) {
      trial.disk.fail(Fault.FOR_GOOD, 0);
      Outcome<Integer> order = simulation.submit(new Worlds.Order("a", 1)).join();
      CompletableFuture<Outcome<Void>> letter = simulation.send("b", new Worlds.Letter(2));
      simulation.step(50);

      assertThat(order.status()).isEqualTo(Outcome.Status.NOT_DURABLE);
      assertThat(order.reason()).contains("journal", "injected failure");
      assertThat(letter.join().status()).isEqualTo(Outcome.Status.NOT_DURABLE);
      assertThat(simulation.tick()).isEqualTo(50);
      assertThatThrownBy(simulation.save()::join).hasCauseInstanceOf(SaveException.class);

      trial.disk.heal();
      simulation.save().join();
      assertThat(simulation.submit(new Worlds.Order("a", 3)).join().succeeded()).isTrue();

      Snapshot recovered =
          Saves.in(new Disk(trial.disk.now().lost()).store(), 1)
              .loadNewest(Worlds.MODEL)
              .orElseThrow();
      assertThat(Worlds.receipts(recovered)).containsExactly(1, 2, 3);
      assertThat(recovered.stateHash()).isEqualTo(simulation.snapshot().stateHash());
    }
  }

  @Test
  void secondCutAtAnyCallOfTheRecoveryLosesNothing() {
    JournalTrial trial = new JournalTrial(RUNTIME, new Disk(), 0);
    int first;
    int last;
    try (Simulation simulation = trial.start()) {
      trial.play(simulation, 0, 7);
      first = trial.disk.calls();
      trial.play(simulation, 7, 8);
      last = trial.disk.calls();
    }

    trial.cuts.afterEach(
        IntStream.rangeClosed(first, last),
        0,
        (rebooted, promised) -> {
          JournalTrial recovery = new JournalTrial(RUNTIME, rebooted, promised);
          try (Simulation simulation = recovery.start()) {
            recovery.cuts.promise(JournalTrial.assertHolds(simulation.snapshot(), promised));
          }
          recovery.cuts.skipping(seen).afterEachCallFrom(0, 1, JournalTrial::assertHolds);
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"ONCE", "FOR_GOOD"})
  void failureOfAnyCallOfTheRecoveryIsNeverTakenForTheEndOfTheJournal(Fault fault) {
    JournalTrial trial = new JournalTrial(RUNTIME, new Disk(), 0);
    int steps = 7;
    Volume crashed;
    try (Simulation simulation = trial.start()) {
      trial.play(simulation, 0, steps);
      crashed = trial.disk.now().lost();
    }

    Cases.atEachCall(
        fault,
        call -> {
          JournalTrial recovery = new JournalTrial(RUNTIME, new Disk(crashed), steps);
          recovery.disk.fail(fault, call);
          AtomicBoolean reached = new AtomicBoolean();
          try (Simulation simulation = startOrHealAndRetry(recovery, reached)) {
            reached.compareAndSet(false, recovery.disk.heal());
            JournalTrial.assertHolds(simulation.snapshot(), steps);
          }
          assertThat(recovery.disk.openChannels).isEmpty();
          recovery.cuts.skipping(seen).afterEachPromise(JournalTrial::assertHolds);
          return reached.get();
        });
  }

  @Test
  void journalWritesNothingIntoAFolderThatItCannotLock(@TempDir Path folder) throws IOException {
    Path obstacle = Files.createDirectory(folder.resolve("lock"));
    Settings settings =
        RUNTIME.settings().toBuilder().saveFolder(folder).journal(SaveSettings.Journal.ON).build();

    assertThatThrownBy(() -> RUNTIME.start(Worlds.MODEL, settings))
        .hasMessageContaining("the journal cannot start");

    assertThat(folder.toFile().listFiles()).containsExactly(obstacle.toFile());
  }

  private static Simulation startOrHealAndRetry(JournalTrial trial, AtomicBoolean reached) {
    try {
      return trial.start();
    } catch (SaveException refused) {
      assertThat(refused).hasMessageContaining("injected failure");
      reached.set(trial.disk.heal());
      return trial.start();
    }
  }
}
