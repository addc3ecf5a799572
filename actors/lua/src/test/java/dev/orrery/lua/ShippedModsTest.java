package dev.orrery.lua;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.LocalSimulation;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Mods that a program has among its resources. */
class ShippedModsTest {
  static final class Owner {}

  @Test
  void modsInAJarRunAndReload(@TempDir Path folder) throws Exception {
    Path jar = folder.resolve("my game.jar");
    String ownerFile = Owner.class.getName().replace('.', '/') + ".class";
    try (FileSystem zip = FileSystems.newFileSystem(jar, Map.of("create", "true"));
        InputStream owner = Owner.class.getResourceAsStream("/" + ownerFile)) {
      new ModFolder(zip.getPath("dev/orrery/lua/shipped"))
          .mod(
              "bell",
              "name = bell",
              "local w = require('word') orrery.on_tick(function() print(w) end)")
          .file("bell/word.lua", "return 'ding'");
      Files.copy(owner, zip.getPath(ownerFile));
    }
    ByteArrayOutputStream printed = new ByteArrayOutputStream();

    try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
      Class<?> owner = loader.loadClass(Owner.class.getName());
      LuaMods mods = new AsyncEngine().printTo(printed).mods(owner, "shipped");
      try (LocalSimulation world = LocalSimulation.start(mods.model())) {
        world.step();
        world.execute(mods.reload("bell"));
        world.step();
      }
    }

    assertThat(printed.toString(UTF_8).lines()).containsExactly("ding", "ding");
  }

  @Test
  void missingFolderIsNamed() {
    assertThatThrownBy(() -> new AsyncEngine().mods(Owner.class, "absent"))
        .hasMessageEndingWith("has no resource absent");
  }
}
