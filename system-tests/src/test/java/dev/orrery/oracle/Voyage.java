package dev.orrery.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.FailurePolicy;
import dev.orrery.Model;
import dev.orrery.Snapshot;
import dev.orrery.disk.Disk;
import dev.orrery.disk.Volume;
import dev.orrery.machine.Machine;
import dev.orrery.persistence.SaveStore;
import dev.orrery.persistence.Saves;
import dev.orrery.runtime.SaveSettings;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.SimulationRuntime;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** One seed of the simulator: a world that goes from one start to the next crash, a few times. */
final class Voyage {
  final Dice dice;
  final Scenario scenario;
  final Settings settings;
  final Model model;
  final Logbook logbook;
  final Host host;
  final Set<Mishap> mishaps;

  /** The state hashes that were seen, by their place in the logbook. */
  final NavigableMap<Integer, String> hashes = new TreeMap<>();

  /** The place that the store has been said to hold, at the least. */
  private int promised = Logbook.NOTHING;

  /**
   * The runs that were killed since the disk was last known to be synced. One may have taken back a
   * whole save after an error, which a power cut then brings to light again.
   */
  private final Deque<List<Consumer<OracleWorld>>> killed = new ArrayDeque<>();

  Voyage(long seed, Settings defaults, Set<Mishap> mishaps) {
    this.mishaps = mishaps;
    dice = new Dice(seed, -2);
    SaveSettings.Journal journal =
        dice.among(
            List.of(
                SaveSettings.Journal.OFF,
                SaveSettings.Journal.LAZY,
                SaveSettings.Journal.ON,
                SaveSettings.Journal.ON));
    Scenario.Jobs jobs =
        new Scenario.Jobs(
            dice.among(List.of(0, 0, 1, 3)),
            dice.oneIn(3) ? 3 : 100,
            journal == SaveSettings.Journal.OFF && dice.oneIn(2),
            dice.oneIn(16));
    scenario = Scenario.open(seed, jobs);
    settings =
        defaults.toBuilder()
            .threads(dice.among(List.of(1, 2, 8)))
            .seed(seed)
            .onFailure(dice.oneIn(6) ? FailurePolicy.STOP : FailurePolicy.QUARANTINE)
            .jobWorkers(1 + dice.below(3))
            .jobQueueLimit(jobs.limit())
            .set("orrery.jobs.due-after", jobs.dueAfter() == 0 ? "off" : "" + jobs.dueAfter())
            .saveStore(SaveStore.inMemory())
            .journal(journal)
            .keepSaves(1 + dice.below(3))
            .saveEveryTicks(dice.among(List.of(0, 0, 1, 4)))
            .synchronousSaves(dice.oneIn(8))
            .set("orrery.save.every", dice.oneIn(3) ? "1m" : "off")
            .set("orrery.save.on-close", dice.oneIn(6) ? "off" : "on")
            .build();
    Program program = new Program(scenario);
    model = RealModel.of(program);
    logbook = new Logbook(program, new Coverage());
    host = new Host(scenario, logbook::world);
    note(jobs.inLua(), Mishap.LUA);
  }

  void run(Machine machine, SimulationRuntime runtime) {
    Disk disk = new Disk();
    boolean isNew = true;
    for (int legs = 1 + dice.below(3); legs > 0; legs--) {
      Leg leg = new Leg(this, machine, disk);
      leg.run(runtime, isNew);
      // With hindsight, the crash can come at any call that the disk has had.
      int calls = dice.oneIn(3) ? disk.calls() : leg.callToCrashAt();
      promised = Math.max(promised, leg.promisedBy(calls));
      if (leg.promisedBy(calls) != Logbook.NOTHING) {
        killed.clear();
      }
      List<Consumer<OracleWorld>> history = logbook.history();
      Mishap how = dice.among(List.of(Mishap.KILL, Mishap.POWER_CUT, Mishap.TORN_WRITES));
      Volume left = whatIsLeftOf(disk.after(calls), how);
      try {
        isNew = !recover(left);
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError(
            "after a crash at " + disk.callsUpTo(calls) + ": " + e.getMessage(), e);
      }
      if (how == Mishap.KILL) {
        killed.push(history);
      } else {
        killed.clear();
      }
      disk = new Disk(left);
    }
  }

  void note(boolean happened, Mishap mishap) {
    if (happened) {
      mishaps.add(mishap);
    }
  }

  private Volume whatIsLeftOf(Volume volume, Mishap how) {
    mishaps.add(how);
    return how == Mishap.KILL
        ? volume
        : how == Mishap.POWER_CUT ? volume.lost() : volume.torn(dice.anyLong());
  }

  /** Takes the oracle back to what the store holds, and says whether that is anything. */
  private boolean recover(Volume volume) {
    long tickBefore = logbook.world().tick();
    Optional<Snapshot> found;
    try (Saves saves = Saves.in(new Disk(volume).store(), 1)) {
      saves.numbers().forEach(saves::verify);
      found = saves.loadNewest(model);
    }
    found.ifPresentOrElse(this::cutBackTo, () -> logbook.cutBackTo(0));
    int place = found.isPresent() ? logbook.place() : Logbook.NOTHING;
    assertThat(place).as("the place that the store opens at").isGreaterThanOrEqualTo(promised);
    hashes.tailMap(place, false).clear();
    if (hashes.containsKey(place) && !scenario.jobs().someAnonymous()) {
      assertThat(found.orElseThrow().stateHash())
          .as("the hash after a crash")
          .isEqualTo(hashes.get(place));
    }
    note(found.isEmpty(), Mishap.CRASH_BEFORE_ANY_SAVE);
    note(found.isPresent() && found.get().tick() < tickBefore, Mishap.CRASH_LOSES_TICKS);
    return found.isPresent();
  }

  private void cutBackTo(Snapshot found) {
    try {
      logbook.cutBackTo(found);
    } catch (AssertionError notInThisRun) {
      if (killed.isEmpty()) {
        throw notInThisRun;
      }
      logbook.takeUp(killed.pop());
      hashes.clear();
      cutBackTo(found);
    }
  }
}
