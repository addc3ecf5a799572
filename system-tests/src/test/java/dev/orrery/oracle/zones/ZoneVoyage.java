package dev.orrery.oracle.zones;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Snapshot;
import dev.orrery.disk.Disk;
import dev.orrery.disk.Volume;
import dev.orrery.machine.Machine;
import dev.orrery.oracle.Dice;
import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.Saves;
import dev.orrery.runtime.SaveSettings;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.SimulationRuntime;
import dev.orrery.runtime.internal.thread.Threads;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;

/** One seed of the simulator: a zoned world that goes from crash to crash on a faulty disk. */
final class ZoneVoyage {
  private static final int NOTHING = -1;

  final Settings settings;
  private final Guide guide;
  private final Dice dice;
  private final Path swap;
  private final Set<Trouble> troubles;

  /** By the number of calls to this leg's disk: the place that it has been said to hold. */
  private final NavigableMap<Integer, Integer> promises = new TreeMap<>();

  private Disk disk = new Disk();
  private int promised = NOTHING;
  private boolean diskHangs;

  enum Trouble {
    KILL,
    POWER_CUT,
    TORN_WRITES,
    CRASH_LOSES_MOVES,
    JOURNAL_REPLAYED,
    TICK_WHILE_THE_DISK_HANGS,
    DISK_FAILS_ONCE,
    DISK_FULL,
    SAVE_FAILED,
    CRASH_WITH_PAGES_ON_DISK
  }

  ZoneVoyage(Itinerary itinerary, Path swap, Set<Trouble> troubles) {
    this.swap = swap;
    this.troubles = troubles;
    guide = new Guide(itinerary);
    dice = new Dice(itinerary.shape.seed(), 4);
    settings =
        Guide.settings(dice.among(List.of(1, 2, 8)))
            .saveStore(disk.store())
            // Worlds with one budget share it, so another test's would write to its folder.
            .set("orrery.paging.memory", "64KiB")
            .set("orrery.paging.folder", swap.toString())
            .journal(dice.oneIn(4) ? SaveSettings.Journal.OFF : SaveSettings.Journal.ON)
            .saveEveryTicks(dice.among(List.of(0, 0, 3)))
            .set("orrery.save.journal-check-limit", dice.oneIn(2) ? "1" : "50000")
            .build();
  }

  void run(Machine machine, SimulationRuntime runtime) {
    for (int crashes = 1 + dice.below(3); crashes > 0; crashes--) {
      disk.beforeEachCall(Machine::dawdle);
      leg(machine, runtime, 2 + dice.below(10), true);
      crash();
    }
    leg(machine, runtime, Integer.MAX_VALUE, false);
    assertThat(guide.hasMoves()).isFalse();
  }

  private void leg(Machine machine, SimulationRuntime runtime, int moves, boolean hasFaults) {
    guide.diskMayFail = false;
    Simulation world =
        runtime.start(guide.model, settings.toBuilder().saveStore(disk.store()).build());
    guide.look(world, true);
    List<CompletableFuture<?>> saves = new ArrayList<>();
    for (int left = moves; left > 0 && guide.hasMoves(); left--) {
      if (hasFaults) {
        disturb(machine, world, saves);
      }
      move(machine, world);
      guide.look(world, dice.oneIn(2));
    }
    try {
      world.close();
      promise(guide.place);
    } catch (SaveException failure) {
      blameTheDisk(failure);
    }
    guide.checkOutcomes();
    machine.runUntil(() -> saves.stream().allMatch(Future::isDone));
    saves.forEach(CompletableFuture::join);
    machine.hang(Set.of());
    diskHangs = false;
  }

  private void move(Machine machine, Simulation world) {
    if (guide.ticksNext()) {
      note(diskHangs, Trouble.TICK_WHILE_THE_DISK_HANGS);
      machine.waitingOnlyFor(Set.of(), () -> guide.move(world));
    } else {
      // A command may wait for the journal, which ends the hang.
      diskHangs = false;
      if (guide.move(world) && settings.saves().journal() == SaveSettings.Journal.ON) {
        promise(guide.place);
      }
    }
  }

  private void disturb(Machine machine, Simulation world, List<CompletableFuture<?>> saves) {
    switch (dice.below(10)) {
      case 0, 1 -> {
        int place = guide.place;
        saves.add(
            world
                .save()
                .handle(
                    (save, failure) -> {
                      if (failure == null) {
                        promise(place);
                      } else {
                        blameTheDisk(failure);
                      }
                      return true;
                    }));
      }
      case 2 -> {
        diskHangs = dice.oneIn(2);
        machine.hang(diskHangs ? Set.of(Threads.Use.SAVES, Threads.Use.JOURNAL) : Set.of());
      }
      case 3 -> {
        Disk.Fault how = dice.among(List.of(Disk.Fault.values()));
        troubles.add(how == Disk.Fault.FOR_GOOD ? Trouble.DISK_FULL : Trouble.DISK_FAILS_ONCE);
        disk.fail(how, dice.below(30));
        guide.diskMayFail = true;
      }
      case 4 -> disk.heal();
      default -> machine.rest(dice.below(60));
    }
  }

  /** With hindsight, the crash can come at any call that the disk has had. */
  private void crash() {
    int calls =
        promises.isEmpty() || dice.oneIn(2)
            ? dice.below(disk.calls() + 1)
            : dice.among(List.copyOf(promises.keySet()));
    promises.headMap(calls, true).values().forEach(place -> promised = Math.max(promised, place));
    promises.clear();
    Trouble how = dice.among(List.of(Trouble.KILL, Trouble.POWER_CUT, Trouble.TORN_WRITES));
    troubles.add(how);
    note(Files.isDirectory(swap), Trouble.CRASH_WITH_PAGES_ON_DISK);
    Volume all = disk.after(calls);
    Volume left =
        how == Trouble.KILL
            ? all
            : how == Trouble.POWER_CUT ? all.lost() : all.torn(dice.anyLong());
    int place = NOTHING;
    try (Saves saves = Saves.in(new Disk(left).store(), 1)) {
      saves.numbers().forEach(saves::verify);
      Optional<Snapshot> found = saves.loadNewest(guide.model);
      if (found.isPresent()) {
        // A power cut may bring a save to light that a killed run had taken back.
        place = guide.itinerary.placeOf(found.get(), guide.itinerary.moves.size());
        assertThat(place).as("the place of the world in the store").isNotNegative();
        long savedTick = saves.load(guide.model, Collections.max(saves.numbers())).tick();
        note(found.get().tick() > savedTick, Trouble.JOURNAL_REPLAYED);
      }
    }
    assertThat(place)
        .as("the place after %s at %s", how, disk.callsUpTo(calls))
        .isGreaterThanOrEqualTo(promised);
    note(place < guide.place, Trouble.CRASH_LOSES_MOVES);
    guide.place = Math.max(0, place);
    disk = new Disk(left);
  }

  private void promise(int place) {
    promises.merge(disk.calls(), place, Math::max);
  }

  private void blameTheDisk(Throwable failure) {
    assertThat(failure).hasMessageContaining("injected failure");
    troubles.add(Trouble.SAVE_FAILED);
  }

  private void note(boolean happened, Trouble trouble) {
    if (happened) {
      troubles.add(trouble);
    }
  }
}
