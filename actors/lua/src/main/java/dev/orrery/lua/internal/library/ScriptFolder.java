package dev.orrery.lua.internal.library;

import dev.orrery.internal.base.Names;
import dev.orrery.lua.internal.sandbox.Chunk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The files that a script may load. Each is read once, so all dimensions and workers get the same
 * text.
 */
public final class ScriptFolder {
  /** An empty folder, for a script that does not come from a file. */
  public static final ScriptFolder NONE = new ScriptFolder(null);

  private final @Nullable Path folder;
  private final Map<Path, Chunk> read = new ConcurrentHashMap<>();

  /** By the path as written, since a worker's new state needs its files even if they are gone. */
  private final Map<String, Chunk> found = new ConcurrentHashMap<>();

  /** A Lua file, and the folder from which it may {@code dofile} others. */
  public record Source(Chunk chunk, ScriptFolder folder) {}

  private ScriptFolder(@Nullable Path folder) {
    this.folder = folder;
  }

  /** The folder that holds a file, with its subfolders. */
  public static ScriptFolder beside(Path script) {
    return new ScriptFolder(script.toAbsolutePath().normalize().getParent());
  }

  /** Finds a file in this folder. The path is absolute, or from this folder or the working one. */
  public Chunk get(String path) {
    return found.computeIfAbsent(path, this::find);
  }

  /** Compares the paths, so that scripts which preload the same files share a worker's state. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ScriptFolder that && Objects.equals(folder, that.folder);
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(folder);
  }

  private Chunk find(String path) {
    if (folder == null) {
      throw new IllegalArgumentException(
          "a script that is no file can load none; preload " + Names.quote(path) + " from Java");
    }
    try {
      Path home = folder.toRealPath();
      Path near = folder.resolve(path);
      Path meant = Files.exists(near) || !Files.exists(Path.of(path)) ? near : Path.of(path);
      if (!Files.isRegularFile(meant) || !meant.toRealPath().startsWith(home)) {
        throw new IllegalArgumentException(
            "there is no file " + Names.quote(path) + " in the script's folder, or below it");
      }
      Path file = meant.toRealPath();
      return read.computeIfAbsent(
          file, unused -> Chunk.read(file, home.relativize(file).toString().replace('\\', '/')));
    } catch (IOException e) {
      throw new IllegalArgumentException("cannot read " + Names.quote(path) + ": " + e, e);
    }
  }
}
