package dev.orrery.runtime.internal.settings;

import com.typesafe.config.Config;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.page.Paging;
import dev.orrery.persistence.SaveStore;
import dev.orrery.persistence.internal.pack.SwapFile;
import dev.orrery.persistence.internal.store.FolderStore;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The settings under {@code orrery.paging}. */
public record PagingSettings(long memoryBytes, Optional<Path> folder) {
  private static final String MEMORY = "orrery.paging.memory";
  private static final String FOLDER = "orrery.paging.folder";

  public static PagingSettings read(SettingsReader reader) {
    return new PagingSettings(
        reader.is(MEMORY, "auto") ? SwapFile.DEFAULT_BUDGET_BYTES : reader.bytes(MEMORY),
        reader.is(FOLDER, "auto") || reader.text(FOLDER).isEmpty()
            ? Optional.empty()
            : Optional.of(
                reader
                    .path(FOLDER)
                    .orElseThrow(
                        () ->
                            new IllegalArgumentException(
                                FOLDER
                                    + " must be auto or a path; to keep all in memory, raise "
                                    + MEMORY))));
  }

  /** The paging for a world of a model, or null if it has no zones that could leave memory. */
  public static @Nullable Paging pagingFor(
      ModelDef model, Config config, Optional<SaveStore> saves) {
    if (!model.hasKeepers()) {
      return null;
    }
    PagingSettings settings = read(new SettingsReader(config));
    // The swap file is a java.io.File, which no other file system can open.
    Path byDefault =
        saves.orElse(null) instanceof FolderStore store
                && store.path().getFileSystem().equals(FileSystems.getDefault())
            ? store.path()
            : SwapFile.temporaryFolder();
    return SwapFile.paging(model, settings.memoryBytes, settings.folder.orElse(byDefault));
  }
}
