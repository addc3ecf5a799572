package dev.orrery.disk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.LocalSimulation;
import dev.orrery.Snapshot;
import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.Saves;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** One save on a disk of its own, with those that lead up to it and one that follows. */
final class SaveTrial {
  private static final Pattern PACK = Pattern.compile("save-\\d+-\\d+\\.lz4");

  final Disk disk = new Disk();
  private final Plan plan;
  final PowerCuts cuts = new PowerCuts(disk, 0);
  private final List<String> hashes = new ArrayList<>(List.of(Worlds.NO_WORLD));
  private Saves saves;
  private LocalSimulation world;

  /** The save under test. */
  enum Plan {
    FIRST(3),
    /** It shares one pack, moves the pages out of another, and deletes an old save. */
    INCREMENTAL(3),
    /** The same, where what it deletes is the only other save. */
    INCREMENTAL_KEEPING_ONE(1),
    /** The same by a new writer, which has yet to lock the folder and read the manifests. */
    INCREMENTAL_AFTER_A_RESTART(3),
    TWO_PACKS(1);

    final int keep;

    Plan(int keep) {
      this.keep = keep;
    }
  }

  /** Made once, since it is large. */
  private static final class Large {
    static final Snapshot WORLD = make();

    private static Snapshot make() {
      try (LocalSimulation large = LocalSimulation.start(Worlds.MODEL)) {
        large.execute(new Worlds.Scramble("d", 67_000, 16));
        return large.snapshot();
      }
    }
  }

  SaveTrial(Plan plan) {
    this.plan = plan;
    saves = Saves.in(disk.store(), plan.keep);
    world = LocalSimulation.start(Worlds.MODEL);
    for (String changed : plan == Plan.FIRST ? List.<String>of() : List.of("abcd", "abcd", "a")) {
      Worlds.change(world, changed);
      assertThat(save()).isTrue();
    }
    if (plan == Plan.INCREMENTAL_AFTER_A_RESTART) {
      saves.close();
      saves = Saves.in(disk.store(), plan.keep);
      world = LocalSimulation.start(saves.loadNewest(Worlds.MODEL).orElseThrow());
    } else if (plan == Plan.TWO_PACKS) {
      world = LocalSimulation.start(Large.WORLD);
    }
    Worlds.change(world, "bc");
  }

  /** Says whether the save succeeded. */
  boolean save() {
    Snapshot snapshot = world.snapshot();
    hashes.add(snapshot.stateHash());
    try {
      saves.write(snapshot);
      cuts.promise(hashes.size() - 1);
      return true;
    } catch (SaveException failure) {
      assertThat(failure).hasMessageContaining("injected failure");
      return false;
    }
  }

  /** The same writer saves again, and so clears up. */
  void saveAgainAndClose() {
    Worlds.change(world, "c");
    assertThat(save()).as("the save after healing").isTrue();
    // A manifest that could not be read may need any older pack, so those stay until it goes.
    for (int more = disk.failedToRead("json") ? plan.keep - 1 : 0; more > 0; more--) {
      assertThat(save()).isTrue();
    }
    saves.close();
    assertThat(disk.openChannels).isEmpty();
    assertNoStrayFiles(disk);
  }

  /** The folder must open at the state that was promised, or a later one. */
  void assertOpens(Disk rebooted, int promised) {
    assertThat(Worlds.verifiedHash(Saves.in(rebooted.store(), 1)))
        .isIn(hashes.subList(promised, hashes.size()));
  }

  /** It must also take another save, and clear up. */
  void assertGoesOn(Disk rebooted, int promised) {
    assertOpens(rebooted, promised);
    try (Saves reopened = Saves.in(rebooted.store(), plan.keep)) {
      goOn(rebooted, reopened);
    }
  }

  private void goOn(Disk rebooted, Saves reopened) {
    try (LocalSimulation next =
        reopened
            .loadNewest(Worlds.MODEL)
            .map(LocalSimulation::start)
            .orElseGet(() -> LocalSimulation.start(Worlds.MODEL))) {
      Worlds.change(next, "a");
      reopened.write(next.snapshot());
      assertNoStrayFiles(rebooted);
      assertThat(Worlds.verifiedHash(Saves.in(new Disk(rebooted.now().lost()).store(), 1)))
          .isEqualTo(next.snapshot().stateHash());
    }
  }

  static List<String> packsNamedIn(String manifest) {
    return PACK.matcher(manifest).results().map(pack -> pack.group()).distinct().sorted().toList();
  }

  private void assertNoStrayFiles(Disk used) {
    List<String> manifests = used.files().stream().filter(file -> file.endsWith(".json")).toList();
    Set<String> needed = new TreeSet<>(manifests);
    needed.add("lock");
    manifests.forEach(manifest -> needed.addAll(packsNamedIn(used.text(manifest))));
    assertThat(manifests).hasSizeBetween(1, plan.keep);
    assertThat(used.files()).containsExactlyElementsOf(needed);
  }
}
