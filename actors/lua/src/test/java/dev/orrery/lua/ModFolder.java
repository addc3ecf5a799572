package dev.orrery.lua;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes mods into a folder. */
record ModFolder(Path path) {
  ModFolder file(String name, String text) {
    try {
      Path file = path.resolve(name);
      Files.createDirectories(file.getParent());
      Files.writeString(file, text);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  ModFolder mod(String name, String init) {
    return file(name + "/init.lua", init);
  }

  ModFolder mod(String name, String conf, String init) {
    return file(name + "/mod.conf", conf).mod(name, init);
  }
}
