package dev.orrery.lua.internal.library;

import dev.orrery.internal.base.Names;
import dev.orrery.lua.internal.mod.ModFiles;
import dev.orrery.lua.internal.sandbox.Chunk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The files that a script may load. Each is read once, so all dimensions and workers get the same
 * text.
 */
public final class ScriptFolder {
  /** An empty folder, for a script that does not come from a file. */
  public static final ScriptFolder NONE = new ScriptFolder(null, null, List.of());

  /** What a plain script is called where Lua asks for a mod's name. */
  private static final String SCRIPT = "script";

  private static final Pattern MODULE =
      Pattern.compile("[\\p{L}\\p{N}_ -]++([./][\\p{L}\\p{N}_ -]++){0,32}");

  private final @Nullable Path folder;
  private final @Nullable ModFiles mod;
  private final List<String> allMods;
  private final Map<String, Chunk> modules = new ConcurrentHashMap<>();
  private final Map<Path, Chunk> read = new ConcurrentHashMap<>();

  /** By the path as written, since a worker's new state needs its files even if they are gone. */
  private final Map<String, Chunk> found = new ConcurrentHashMap<>();

  /** A Lua file, and the folder from which it may {@code dofile} others. */
  public record Source(Chunk chunk, ScriptFolder folder) {}

  private ScriptFolder(@Nullable Path folder, @Nullable ModFiles mod, List<String> allMods) {
    this.folder = folder;
    this.mod = mod;
    this.allMods = allMods;
  }

  /** The files of one version of a mod, which runs among the mods of these names. */
  public static ScriptFolder of(ModFiles mod, List<String> allMods) {
    return new ScriptFolder(null, mod, allMods.stream().sorted().toList());
  }

  /** The folder that holds a file, with its subfolders. */
  public static ScriptFolder beside(Path script) {
    return new ScriptFolder(script.toAbsolutePath().normalize().getParent(), null, List.of(SCRIPT));
  }

  /** Finds a file in this folder. The path is absolute, or from this folder or the working one. */
  public Chunk get(String path) {
    return found.computeIfAbsent(path, this::find);
  }

  /** The file of a module such as {@code a.b}: {@code a/b.lua}, or else {@code a/b/init.lua}. */
  public @Nullable Chunk module(String name) {
    return modules.computeIfAbsent(name, this::findModule);
  }

  /** The name of the mod whose folder this is, or null if there is no folder. */
  public @Nullable String modName() {
    return mod != null ? mod.name() : folder != null ? SCRIPT : null;
  }

  /** The names of all mods, sorted. */
  public List<String> modNames() {
    return allMods;
  }

  /** A mod's path as scripts see it, which is the same on all machines, or null for no such mod. */
  public @Nullable String modPath(String name) {
    return !allMods.contains(name) ? null : mod == null ? "." : ModFiles.pathOf(name);
  }

  /** Compares the paths, so that scripts which preload the same files share a worker's state. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ScriptFolder that
        && Objects.equals(folder, that.folder)
        && Objects.equals(mod, that.mod);
  }

  @Override
  public int hashCode() {
    return mod == null ? Objects.hashCode(folder) : mod.digest().hashCode();
  }

  private @Nullable Chunk findModule(String name) {
    if (!MODULE.matcher(name).matches()) {
      throw new IllegalArgumentException(
          Names.quote(name) + " is not the name of a module in this folder, such as lib.noise");
    }
    String stem = name.replace('.', '/');
    for (String path : List.of(stem + ".lua", stem + "/init.lua")) {
      if (mod != null ? mod.has(path) : folder != null && Files.exists(folder.resolve(path))) {
        return get(path);
      }
    }
    return null;
  }

  private Chunk find(String path) {
    if (mod != null) {
      return mod.get(path);
    }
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
