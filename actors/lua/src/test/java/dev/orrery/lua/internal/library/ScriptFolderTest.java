package dev.orrery.lua.internal.library;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ScriptFolderTest {
  /** A worker keeps one Lua state for equal lists of preloaded files. */
  @Test
  void scriptsInOneFolderHaveEqualFolders() {
    ScriptFolder folder = ScriptFolder.beside(Path.of("mod", "a.lua"));

    assertThat(folder)
        .isEqualTo(ScriptFolder.beside(Path.of("mod", "b.lua")))
        .hasSameHashCodeAs(ScriptFolder.beside(Path.of("mod", "b.lua")))
        .isNotEqualTo(ScriptFolder.beside(Path.of("other", "a.lua")));
  }
}
