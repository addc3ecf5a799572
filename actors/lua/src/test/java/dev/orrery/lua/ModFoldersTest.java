package dev.orrery.lua;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How mods are found and ordered. */
class ModFoldersTest {
  @TempDir Path folder;

  private ModFolder mods() {
    return new ModFolder(folder);
  }

  private List<String> names() {
    return new AsyncEngine().mods(folder).names();
  }

  @Test
  void modsComeAfterTheirDependenciesAndOtherwiseByName() {
    mods()
        .mod("a", "depends = d\noptional_depends = absent, c", "")
        .mod("Some Mod-1.2", "name = b", "")
        .file("pack/modpack.conf", "")
        .mod("pack/c", "")
        .mod("d", "")
        .file(".git/config", "")
        .file("README.md", "");

    assertThat(names()).containsExactly("b", "c", "d", "a");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\ufeffdepends=b,c\r\n",
        "# mine\r\r  Depends\t=\u00a0b , c,\r",
        "description = \"\"\"\ndepends = nothing\n\"\"\"\ndepends = \"\"\"\nb,\nc\n\"\"\"",
        "title = 1 + 1 = 2\noptional_depends =\ndepends = c, b, c"
      })
  void modConfIsReadAsPeopleTypeIt(String conf) throws IOException {
    mods().mod("a", conf, "").mod("b", "").mod("c", "");
    assertThat(names()).containsExactly("b", "c", "a");

    Files.writeString(folder.resolve("a/mod.conf"), conf.replace("\ufeff", ""), UTF_16);
    assertThat(names()).containsExactly("b", "c", "a");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "depends = x | depends on \"x\", which is missing",
        "depends = b | cycle: a -> b -> a",
        "optional_depends = a | cycle: a -> a",
        "depends: b | mod.conf:1: \"depends: b\" is neither",
        "depend = b | mod.conf:1: \"depend\" is no key",
        "depends = b c | \"b c\" is not a mod's name",
        "name = b | both hold a mod named \"b\"",
        "name = a;name = a | mod.conf:2: name is given twice",
        "title = \"\"\" | ends this value"
      })
  void mistakeInModConfIsNamed(String conf, String message) {
    mods().mod("a", conf.replace(';', '\n'), "").mod("b", "depends = a", "");

    assertThatThrownBy(this::names)
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
  }

  @Test
  void folderThatIsNoModIsNamed() {
    mods().file("a/main.lua", "");
    assertThatThrownBy(this::names).hasMessageContaining("has no init.lua");

    mods().mod("a", "").file("a/depends.txt", "b");
    assertThatThrownBy(this::names).hasMessageContaining("depends.txt, which is not read");
    assertThatThrownBy(() -> new AsyncEngine().mods(folder.resolve("a")))
        .hasMessageContaining("is one mod");
  }
}
