package dev.orrery.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Event;
import dev.orrery.FailurePolicy;
import dev.orrery.HookException;
import dev.orrery.Snapshot;
import dev.orrery.WorldView;
import dev.orrery.disk.Disk;
import dev.orrery.machine.Machine;
import dev.orrery.persistence.SaveException;
import dev.orrery.runtime.SaveSettings;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.SimulationRuntime;
import dev.orrery.runtime.internal.host.SimulationHandle;
import dev.orrery.runtime.internal.metrics.Observer;
import dev.orrery.runtime.internal.thread.Threads.Use;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * One simulation of a voyage, from its start to its close, with a host and a disk that do as the
 * dice say.
 */
final class Leg {
  private static final Set<Use> DISK = EnumSet.of(Use.SAVES, Use.JOURNAL);

  private final Voyage voyage;
  private final Machine machine;
  private final Disk disk;
  private final Dice dice;
  private final Logbook logbook;
  private final SaveSettings saves;
  private final List<Promise> promises = new ArrayList<>();
  private final List<CompletableFuture<?>> askedSaves = new ArrayList<>();
  private final Map<Snapshot, String> hashBySnapshot = new IdentityHashMap<>();
  private final List<Throwable> failedSaves = new ArrayList<>();

  /** The inputs that were said to be durable, and the calls to the disk by then. */
  private final Map<Input, Integer> told = new LinkedHashMap<>();

  private final List<Heard> heard = new ArrayList<>();
  private boolean hasFinalSave;
  private Set<Use> hung = Set.of();
  private Simulation simulation;
  private RealHost host;
  private boolean diskHasFailed;
  private boolean hookHasFailed;
  private int callsOfStart;

  /** From that many calls to the disk on, it holds the world of at least that place. */
  private record Promise(int calls, int place) {}

  /** An event, and the calls to the disk by the time that it was heard. */
  private record Heard(int calls, Event<Record> event) {}

  Leg(Voyage voyage, Machine machine, Disk disk) {
    this.voyage = voyage;
    this.machine = machine;
    this.disk = disk;
    dice = voyage.dice;
    logbook = voyage.logbook;
    saves = voyage.settings.saves();
    disk.beforeEachCall(Machine::dawdle);
    machine.endedJobs.clear();
  }

  /** An idle one only starts and closes. */
  void run(SimulationRuntime runtime, boolean isNew, boolean isIdle) {
    int firstEvent = isNew ? 0 : logbook.events().size();
    if (!isNew) {
      logbook.add(OracleWorld::restart);
    }
    if (start(runtime)) {
      for (int actions = isIdle ? 0 : dice.below(30); actions > 0 && !hookHasFailed; actions--) {
        act();
      }
      close();
      checkEvents(firstEvent);
      checkOutcomes();
      hashBySnapshot.forEach(
          (old, hash) ->
              assertThat(old.stateHash())
                  .as("the hash of the snapshot of tick %s", old.tick())
                  .isEqualTo(hash));
    }
    assertThat(askedSaves).as("the saves that were asked for").allMatch(Future::isDone);
    assertThat(disk.hasOpenFiles()).as("a file is left open").isFalse();
  }

  /** The moment of a promise is the likeliest to show that it was made too soon. */
  int callToCrashAt() {
    if (!promises.isEmpty() && dice.oneIn(2)) {
      return dice.among(promises).calls;
    }
    int first = dice.oneIn(4) ? 0 : callsOfStart;
    return first + dice.below(disk.calls() - first + 1);
  }

  boolean hasFinalSave() {
    return hasFinalSave;
  }

  /** By their ids, which only a journal makes unique. */
  Map<String, String> eventsHeardBy(int calls) {
    return heard.stream()
        .filter(one -> one.calls <= calls && saves.journal() == SaveSettings.Journal.ON)
        .map(Heard::event)
        .collect(
            Collectors.toMap(
                event -> event.run() + "." + event.tick() + "." + event.sequence(),
                RealHost::line));
  }

  int promisedBy(int calls) {
    return promises.stream()
        .filter(promise -> promise.calls <= calls)
        .mapToInt(Promise::place)
        .max()
        .orElse(Logbook.NOTHING);
  }

  private boolean start(SimulationRuntime runtime) {
    if (dice.oneIn(10)) {
      breakDisk();
    }
    try {
      simulation =
          runtime.start(
              voyage.builds.current(), voyage.settings.toBuilder().saveStore(disk.store()).build());
    } catch (SaveException refusal) {
      blameTheDisk(refusal, Mishap.START_REFUSED);
      // If its start hooks have run, it closes as any other.
      logbook.add(OracleWorld::close);
      return false;
    }
    callsOfStart = disk.calls();
    if (saves.journal() != SaveSettings.Journal.OFF) {
      promise(logbook.place());
    }
    if (dice.oneIn(3)) {
      SimulationHandle.of(simulation).metrics.observers.add(new Observer() {});
    }
    host =
        new RealHost(
            simulation, voyage.scenario, true, event -> heard.add(new Heard(disk.calls(), event)));
    look();
    return true;
  }

  private void act() {
    switch (dice.below(20)) {
      case 0, 1, 2, 3, 4, 5, 6 -> tick();
      case 7, 8, 9, 10, 11 -> give(voyage.host.next());
      case 12, 13 -> look();
      case 14 -> save();
      case 15, 16 -> machine.rest(dice.below(60));
      case 17 -> machine.passTime();
      case 18 -> {
        hung =
            dice.among(
                List.of(
                    Set.of(),
                    DISK,
                    Set.of(Use.SAVES),
                    Set.of(Use.JOURNAL),
                    Set.of(Use.JOBS),
                    Set.of(Use.DELIVERIES)));
        machine.hang(hung);
      }
      default -> {
        if (dice.oneIn(2)) {
          breakDisk();
        } else {
          disk.heal();
        }
      }
    }
  }

  private void tick() {
    OracleWorld world = logbook.world();
    long tick = world.tick() + 1;
    Set<Use> mayWaitFor = whatTheModelAsksToWaitFor();
    if (world.dimensions.values().stream()
        .anyMatch(at -> !at.hasFailed() && !at.jobs.deliveredIn(tick, job -> false).isEmpty())) {
      mayWaitFor.add(Use.JOBS);
    }
    voyage.note(simulation.isSaving(), Mishap.TICK_DURING_A_SAVE);
    voyage.note(hung.equals(DISK), Mishap.TICK_WHILE_THE_DISK_HANGS);
    voyage.note(hung.contains(Use.JOBS), Mishap.TICK_WHILE_JOBS_HANG);
    voyage.note(hung.contains(Use.DELIVERIES), Mishap.TICK_WHILE_LISTENERS_HANG);
    // The oracle insists on the jobs that have ended by now, and is told of any that just make it.
    Set<Long> ready = Set.copyOf(machine.endedJobs);
    machine.deliveredJobs.clear();
    int before = logbook.place();
    try {
      machine.waitingOnlyFor(
          mayWaitFor,
          dice.oneIn(2)
              ? simulation::step
              : () -> simulation.runUntil(view -> view.tick() == tick));
    } catch (HookException failure) {
      int events = logbook.events().size();
      follow(ready);
      assertThat(
              logbook.events().stream()
                  .skip(events)
                  .filter(event -> event.contains(" null quarantined "))
                  .findFirst()
                  .orElse("none"))
          .as("the first failure, for %s", failure)
          .endsWith(" " + failure.dimension());
      assertThat(voyage.settings.onFailure()).isEqualTo(FailurePolicy.STOP);
      logbook.cutBackTo(before);
      voyage.note(true, Mishap.HOOK_STOPS_THE_RUN);
      hookHasFailed = true;
      return;
    }
    follow(ready);
  }

  private void follow(Set<Long> ready) {
    Set<Record> delivered = Set.copyOf(machine.deliveredJobs);
    voyage.note(
        voyage.scenario.jobs().dueAfter() == 0 && !machine.deliveredJobs.isEmpty(),
        Mishap.JOB_DELIVERED_WHEN_READY);
    logbook.add(
        oracle -> oracle.step(job -> ready.contains(job.id()) || delivered.contains(job.chore())));
  }

  private void give(Input input) {
    logbook.add(oracle -> oracle.host.take(input));
    Set<Use> mayWaitFor = whatTheModelAsksToWaitFor();
    if (saves.journal() == SaveSettings.Journal.ON) {
      // After an anonymous job, only a save makes an outcome durable.
      mayWaitFor.addAll(voyage.scenario.jobs().someAnonymous() ? DISK : Set.of(Use.JOURNAL));
    }
    machine.waitingOnlyFor(
        mayWaitFor,
        () ->
            host.give(input)
                .thenAccept(
                    outcome -> {
                      if (outcome.startsWith("DONE")
                          && saves.journal() == SaveSettings.Journal.ON) {
                        told.put(input, disk.calls());
                      }
                    }));
  }

  private void look() {
    Function<WorldView, String> reader =
        view -> {
          Optional<String> difference =
              Observation.of(view, voyage.scenario).differenceFrom(logbook.world().observe());
          assertThat(difference).as("the difference at tick %s", view.tick()).isEmpty();
          return view.stateHash();
        };
    machine.waitingOnlyFor(
        whatTheModelAsksToWaitFor(),
        () -> {
          Snapshot snapshot = dice.oneIn(2) ? simulation.snapshot() : null;
          String hash = snapshot == null ? simulation.read(reader) : reader.apply(snapshot);
          assertThat(voyage.hashes.computeIfAbsent(logbook.place(), place -> hash))
              .as("the hash of a world that has not changed")
              .isEqualTo(hash);
          if (snapshot != null) {
            hashBySnapshot.put(snapshot, hash);
          }
        });
  }

  private void save() {
    int place = logbook.place();
    askedSaves.add(
        simulation
            .save()
            .whenComplete(
                (save, failure) -> {
                  if (failure == null) {
                    promise(place);
                  } else {
                    failedSaves.add(failure);
                  }
                }));
  }

  private void close() {
    if (!hookHasFailed) {
      look();
      logbook.add(OracleWorld::close);
    }
    try {
      simulation.close();
      if (saves.onClose() && !hookHasFailed) {
        hasFinalSave = true;
        promise(logbook.place());
      }
    } catch (SaveException failure) {
      blameTheDisk(failure, Mishap.FINAL_SAVE_FAILED);
    }
    if (hookHasFailed) {
      logbook.world().host.stop();
    } else {
      look();
      failedSaves.forEach(failure -> blameTheDisk(failure, Mishap.SAVE_FAILED));
    }
    told.forEach((input, calls) -> promises.add(new Promise(calls, logbook.placeOf(input))));
  }

  private void checkEvents(int first) {
    List<String> lines = new ArrayList<>(host.events());
    if (hookHasFailed) {
      assertThat(lines.remove(lines.size() - 1)).contains("SimulationFailed");
    }
    List<String> all = logbook.events();
    boolean waitForTheDisk = saves.journal() == SaveSettings.Journal.ON;
    // Those that never become durable are never heard.
    boolean mayLackTheLast = waitForTheDisk && mayHaveLostTheEnd();
    int end = mayLackTheLast ? Math.min(all.size(), first + lines.size()) : all.size();
    assertThat(Observation.firstDifference(lines, all.subList(first, end)))
        .as("the difference in the events")
        .isEmpty();
    List<Heard> own = heard.stream().filter(one -> !one.event.isReplay()).toList();
    for (int i = 0; i < lines.size() && waitForTheDisk; i++) {
      promises.add(new Promise(own.get(i).calls, logbook.placeOfEvent(first + i)));
    }
    List<String> replayed = host.replayed();
    voyage.note(!replayed.isEmpty(), Mishap.EVENTS_REPLAYED);
    if (!replayed.isEmpty()) {
      // They may be of several runs, whose starts lie between them.
      assertThat(all.subList(0, first)).as("the replayed events").containsSubsequence(replayed);
    }
  }

  private void checkOutcomes() {
    host.outcomes()
        .forEach(
            (input, outcome) -> {
              String expected = logbook.world().host.outcomes.get(input);
              boolean isExcused =
                  mayHaveLostTheEnd()
                      && outcome.startsWith("NOT_DURABLE")
                      && expected.startsWith("DONE");
              voyage.note(isExcused, Mishap.NOT_DURABLE);
              assertThat(isExcused ? expected : outcome)
                  .as("the outcome of input %s", input)
                  .isEqualTo(expected);
            });
  }

  /** What follows an anonymous job needs a save, which a world with half a tick cannot have. */
  private boolean mayHaveLostTheEnd() {
    return diskHasFailed || (hookHasFailed && voyage.scenario.jobs().someAnonymous());
  }

  private Set<Use> whatTheModelAsksToWaitFor() {
    return saves.synchronous() ? EnumSet.copyOf(DISK) : EnumSet.noneOf(Use.class);
  }

  private void promise(int place) {
    promises.add(new Promise(disk.calls(), place));
  }

  private void breakDisk() {
    disk.fail(dice.among(List.of(Disk.Fault.values())), dice.below(50));
    diskHasFailed = true;
  }

  private void blameTheDisk(Throwable failure, Mishap mishap) {
    assertThat(failure).hasMessageContaining("injected failure");
    voyage.note(true, mishap);
  }
}
