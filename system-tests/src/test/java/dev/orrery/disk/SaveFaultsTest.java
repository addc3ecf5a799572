package dev.orrery.disk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.disk.Disk.Fault;
import dev.orrery.disk.SaveTrial.Plan;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SaveFaultsTest {
  @Test
  void incrementalPlanSharesMovesAndDeletes() {
    SaveTrial trial = new SaveTrial(Plan.INCREMENTAL);
    assertThat(SaveTrial.packsNamedIn(trial.disk.text("save-000003.json")))
        .containsExactly("save-000002-001.lz4", "save-000003-001.lz4");
    assertThat(trial.disk.files()).contains("save-000001.json", "save-000001-001.lz4");

    trial.save();

    // Nothing changed "d", so its pages can only have been moved.
    assertThat(SaveTrial.packsNamedIn(trial.disk.text("save-000004.json")))
        .containsExactly("save-000003-001.lz4", "save-000004-001.lz4");
    assertThat(trial.disk.files()).doesNotContain("save-000001.json", "save-000001-001.lz4");
  }

  @Test
  void largePlanWritesTwoPacks() {
    SaveTrial trial = new SaveTrial(Plan.TWO_PACKS);

    trial.save();

    assertThat(trial.disk.files()).contains("save-000004-001.lz4", "save-000004-002.lz4");
  }

  @ParameterizedTest
  @EnumSource
  void powerCutAtAnyCallLeavesTheOldSaveOrTheNew(Plan plan) {
    SaveTrial trial = new SaveTrial(plan);
    int first = trial.disk.calls();

    assertThat(trial.save()).isTrue();

    trial.cuts.afterEachCallFrom(first, plan == Plan.TWO_PACKS ? 2 : 12, trial::assertGoesOn);
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "TWO_PACKS")
  void failureOfAnyCallLosesNothingEvenIfThePowerIsCutDuringTheCleanUp(Plan plan) {
    Set<String> seen = new HashSet<>();
    for (Fault fault : Fault.values()) {
      Cases.atEachCall(
          fault,
          call -> {
            SaveTrial trial = new SaveTrial(plan);
            int faulty = trial.disk.calls() + call;
            boolean reached = failAndHeal(trial, fault, call);
            trial.cuts.skipping(seen).afterEachCallFrom(faulty, 1, trial::assertOpens);
            return reached;
          });
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"ONCE", "FOR_GOOD"})
  void failureOfAnyCallOfASaveOfTwoPacksIsMendedByTheNext(Fault fault) {
    Cases.atEachCall(
        fault,
        call -> {
          SaveTrial trial = new SaveTrial(Plan.TWO_PACKS);
          boolean reached = failAndHeal(trial, fault, call);
          trial.cuts.afterEachCallFrom(trial.disk.calls(), 0, trial::assertOpens);
          return reached;
        });
  }

  /** Three changes to the folder must be torn just so, which takes many seeds. */
  @Test
  void saveThatIsTakenBackAfterItsRenameNeverReturnsWithoutItsPack() {
    SaveTrial rehearsal = new SaveTrial(Plan.INCREMENTAL);
    rehearsal.save();
    int rename = rehearsal.disk.lastCall("move");
    SaveTrial trial = new SaveTrial(Plan.INCREMENTAL);
    trial.disk.fail(Fault.ONCE_AFTER_ITS_WORK, rename - trial.disk.calls());

    assertThat(trial.save()).isFalse();

    trial.disk.heal();
    trial.cuts.afterEachCallFrom(rename, 64, trial::assertGoesOn);
  }

  private static boolean failAndHeal(SaveTrial trial, Fault fault, int call) {
    trial.disk.fail(fault, call);
    trial.save();
    boolean reached = trial.disk.heal();
    trial.saveAgainAndClose();
    return reached;
  }
}
