package dev.orrery.disk;

import static dev.orrery.disk.CrashedFolder.MANIFEST;
import static dev.orrery.disk.CrashedFolder.PACK;
import static dev.orrery.disk.CrashedFolder.assertNames;
import static dev.orrery.disk.CrashedFolder.assertOffers;
import static dev.orrery.disk.CrashedFolder.refusalOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.persistence.SaveException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DamagedSaveTest extends AfterACrash {

  @Test
  void undamagedFolderOpensWithEverything() {
    assertThat(folder.start(folder.settings())).isEqualTo(folder.lastHash());
  }

  @ParameterizedTest
  @CsvSource({MANIFEST + ", 1", PACK + ", 29"})
  void flippedBitInTheNewestSaveIsNamedAndTheSaveBeforeIsOffered(String file, int stride) {
    flipBits(
        file,
        stride,
        () -> {
          SaveException refusal = refusalOf(folder::load);
          assertNames(refusal, file);
          assertOffers(refusal, 2);
        });
  }

  @Test
  void flippedBitInASharedPackIsNamedUnlessTheNewestSaveHasNoUseForIt() {
    String shared = "save-000002-001.lz4";
    AtomicInteger refusals = new AtomicInteger();
    flipBits(
        shared,
        149,
        () -> {
          try {
            assertThat(folder.load()).isEqualTo(folder.lastHash());
          } catch (SaveException refusal) {
            assertNames(refusal, shared);
            assertOffers(refusal, 1);
            refusals.incrementAndGet();
          }
        });
    assertThat(refusals).hasPositiveValue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"save-000001.json", "save-000001-001.lz4", "save-000002.json"})
  void flippedBitInAnOlderSaveFailsItsVerifyAndSparesTheNewest(String file) {
    flipBits(
        file,
        37,
        () -> {
          assertNames(refusalOf(() -> folder.saves.verify(file.contains("000001") ? 1 : 2)), file);
          assertThat(folder.load()).isEqualTo(folder.lastHash());
        });
  }

  @ParameterizedTest
  @CsvSource({MANIFEST + ", 2", PACK + ", 2", "save-000002-001.lz4, 1"})
  void ruinedFileStopsTheStartUntilTheOfferIsTakenAndTheJournalBringsAllBack(
      String file, long earlier) throws IOException {
    CrashedFolder other = new CrashedFolder(runtime, temp.resolve("other"), 2);
    byte[] whole = folder.original(file);
    Map<String, Cases.Body> ruins = new LinkedHashMap<>();
    for (int length : new int[] {0, 1, whole.length / 2, whole.length - 1, whole.length + 1}) {
      ruins.put("a length of " + length, () -> folder.put(file, Arrays.copyOf(whole, length)));
    }
    ruins.put("a deletion", () -> Files.delete(folder.path.resolve(file)));
    ruins.put("a blanking", () -> folder.put(file, new byte[whole.length]));
    ruins.put("a hole of 3 GiB", () -> grow(file, 3L << 30));
    if (file.equals(MANIFEST)) {
      ruins.put(
          "a swap for an older one", () -> folder.put(file, folder.original("save-000002.json")));
    } else {
      ruins.put("a swap for another world's", () -> folder.put(file, other.original(file)));
      ruins.put(
          "a swap at the same size",
          () -> folder.put(file, Arrays.copyOf(other.original(file), whole.length)));
    }

    ruins.forEach(
        (name, ruin) ->
            Cases.named(
                name,
                () -> {
                  folder.mend();
                  ruin.run();
                  SaveException refusal = folder.refusedStart(folder.settings());
                  assertNames(refusal, file);
                  assertOffers(refusal, earlier);

                  assertThat(
                          folder.start(
                              folder
                                  .settings()
                                  .restoreSave(earlier)
                                  .set("orrery.save.replay", "on")))
                      .isEqualTo(folder.lastHash());
                  assertThat(folder.load()).as("the next start").isEqualTo(folder.lastHash());
                }));
  }

  @Test
  void goingBackWithNoReplayOpensTheEarlierSaveAlone() throws IOException {
    folder.flip(PACK, 20, 0);

    assertThat(folder.start(folder.settings().restoreSave(2))).isEqualTo(folder.hashBySave.get(2L));
  }

  @ParameterizedTest
  @ValueSource(strings = {".json", ".lz4", ".json .lz4"})
  void folderThatHasLostAllFilesOfASortNeverStartsAFreshWorld(String endings) throws IOException {
    for (int save = 1; save <= 3; save++) {
      for (String ending : endings.split(" ", -1)) {
        Files.delete(
            folder.path.resolve(
                "save-00000" + save + (ending.equals(".lz4") ? "-001" : "") + ending));
      }
    }

    SaveException refusal = folder.refusedStart(folder.settings());

    assertThat(refusal.file()).isPresent();
    assertThat(refusal.earlierSave()).isEmpty();
    assertThat(refusal).hasMessageContainingAll("is missing", "No earlier save is whole");
  }

  private void flipBits(String file, int stride, Cases.Body check) {
    SplittableRandom random = new SplittableRandom(1);
    for (int next = 0; next < folder.original(file).length; next += stride) {
      int offset = next;
      int bit = random.nextInt(Byte.SIZE);
      Cases.named(
          "a flip of bit %s in byte %s of %s".formatted(bit, offset, file),
          () -> {
            folder.flip(file, offset, bit);
            check.run();
          });
    }
  }

  private void grow(String file, long length) throws IOException {
    try (RandomAccessFile sparse = new RandomAccessFile(folder.path.resolve(file).toFile(), "rw")) {
      sparse.setLength(length);
    }
  }
}
