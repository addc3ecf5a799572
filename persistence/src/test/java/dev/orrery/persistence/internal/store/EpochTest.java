package dev.orrery.persistence.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.persistence.SaveStore;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A clock that has been deposed, at each point of a save, can change nothing that counts. */
class EpochTest {
  private static final byte[] OLD = {1};
  private static final byte[] NEW = {2};

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3})
  void aDeposedClockNeitherPublishesNorDeletes(int stepsBefore) throws IOException {
    SaveStore deposed = Epoch.claim(folder, 1, true).store();
    save(deposed, 1, OLD);
    List<SaveStore.Update> update = new ArrayList<>();
    List<Step> steps =
        List.of(
            () -> update.add(deposed.begin("save-000002.json")),
            () -> update.get(0).write("save-000002-001.lz4", ByteBuffer.wrap(OLD)),
            () -> update.get(0).stage(OLD, List.of("save-000001.json", "save-000001-001.lz4")),
            () -> update.get(0).publish());
    for (Step step : steps.subList(0, stepsBefore)) {
      step.take();
    }

    SaveStore heir = Epoch.claim(folder, 2, false).store();
    assertThatThrownBy(steps.get(stepsBefore)::take)
        .isInstanceOf(IOException.class)
        .hasMessageContaining("a later clock has taken over");
    assertThat(heir.files()).containsOnlyKeys("save-000001.json", "save-000001-001.lz4");

    save(heir, 2, NEW);
    for (SaveStore.Update late : update) {
      late.abort();
      assertThatThrownBy(late::publish).isInstanceOf(IOException.class);
    }
    assertThat(folder.resolve("save-000002.json")).hasBinaryContent(NEW);
    assertThat(folder.resolve("save-000002-001.lz4")).hasBinaryContent(NEW);
    assertThat(heir.files()).hasSize(4);
  }

  @Test
  void aManifestIsPublishedOnlyIfAbsent() throws IOException {
    SaveStore.Update update = Epoch.claim(folder, 1, true).store().begin("save-000001.json");
    update.stage(NEW, List.of());
    Files.write(folder.resolve("save-000001.json"), OLD);
    assertThatThrownBy(update::publish).isInstanceOf(FileAlreadyExistsException.class);
    update.abort();
    assertThat(folder.resolve("save-000001.json")).hasBinaryContent(OLD);
  }

  @Test
  void theFileOfAProofThatFailedStopsNoLaterOne() throws IOException {
    Epoch epoch = Epoch.claim(folder, 1, true);
    Files.createFile(epoch.own.resolve("proof"));
    epoch.proveInForce();
    assertThat(epoch.own.resolve("proof")).doesNotExist();
  }

  @Test
  void aDeposedClockCannotMakeAnEntryDurableOrClaimAnEarlierEpoch() throws IOException {
    SaveStore deposed = Epoch.claim(folder, 1, true).store();
    try (SaveStore.Log log = deposed.createLog("journal-000001.log")) {
      log.append(ByteBuffer.wrap(OLD));
      Epoch heir = Epoch.claim(folder, 3, false);
      assertThatThrownBy(() -> log.append(ByteBuffer.wrap(OLD)))
          .hasMessageContaining("a later clock");
      assertThatThrownBy(() -> deposed.createLog("journal-000002.log"))
          .hasMessageContaining("a later clock");
      assertThatThrownBy(() -> Epoch.claim(folder, 2, false)).hasMessageContaining("a later clock");
      assertThat(heir.isInForce()).isTrue();
      assertThat(heir.store().files()).isEqualTo(Map.of("journal-000001.log", 1L));
    }
  }

  private interface Step {
    void take() throws IOException;
  }

  private static void save(SaveStore store, int number, byte[] content) throws IOException {
    SaveStore.Update update = store.begin(FileName.manifest(number).toString());
    update.write(FileName.pack(number, 1).toString(), ByteBuffer.wrap(content));
    update.stage(content, List.of());
    update.publish();
  }
}
