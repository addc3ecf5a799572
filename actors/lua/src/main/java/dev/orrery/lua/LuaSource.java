package dev.orrery.lua;

import dev.orrery.internal.base.Names;
import dev.orrery.lua.internal.library.ScriptFolder;
import dev.orrery.lua.internal.library.ScriptFolder.Source;
import dev.orrery.lua.internal.sandbox.Chunk;
import dev.orrery.lua.internal.value.LuaStrings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/**
 * The text of a Lua file, which is read at once. It may have a byte order mark, a {@code #!} line
 * and any line ends. UTF-16 becomes UTF-8, and all other bytes stay as they are.
 *
 * <p>Each factory method throws {@link IllegalArgumentException} for what cannot be read, is
 * precompiled, or is larger than 64 MiB.
 */
public final class LuaSource {
  final Source file;

  private LuaSource(Chunk chunk, ScriptFolder folder) {
    this.file = new Source(chunk, folder);
  }

  /**
   * Reads a file. As a script or a preloaded file, it may load other files from its folder and
   * below.
   */
  public static LuaSource file(Path file) {
    Path name = file.getFileName();
    return new LuaSource(Chunk.read(file, String.valueOf(name)), ScriptFolder.beside(file));
  }

  /** Reads a resource, which is found as by {@link Class#getResource}. */
  public static LuaSource resource(Class<?> owner, String name) {
    try (InputStream in = owner.getResourceAsStream(name)) {
      if (in == null) {
        String advice =
            owner.getModule().isNamed()
                ? "; if it is there, %s must open its package to dev.orrery.lua"
                    .formatted(owner.getModule())
                : "";
        throw new IllegalArgumentException(owner.getName() + " has no resource " + name + advice);
      }
      return new LuaSource(
          Chunk.read(in, name.substring(name.lastIndexOf('/') + 1)), ScriptFolder.NONE);
    } catch (IOException e) {
      throw new IllegalArgumentException("cannot read " + name + ": " + e.getMessage(), e);
    }
  }

  /** Wraps Lua source text. Error messages use {@code name} as its file name. */
  public static LuaSource of(String name, String text) {
    return new LuaSource(
        Chunk.of(Names.check("Lua source", name), LuaStrings.toLua(text)), ScriptFolder.NONE);
  }

  /** The file name that error messages use. */
  @Override
  public String toString() {
    return file.chunk().name();
  }
}
