package dev.orrery.lua.internal.mod;

import dev.orrery.ValueList;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.base.Names;
import dev.orrery.lua.internal.sandbox.Chunk;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The Lua files of one version of a mod. Saves and journals hold the names of these records and
 * their components.
 *
 * @param digest a hash of the files' paths and texts
 */
public record ModFiles(String name, String digest, ValueList<ModFile> files) {
  /** The file that a mod starts from. */
  public static final String INIT = "init.lua";

  private static final int MAX_FILES = 10_000;
  private static final int MAX_BYTES = 16 << 20;
  private static final int MAX_DEPTH = 32;

  /** A file by its path from the mod's folder, with one char for each byte of its text. */
  public record ModFile(String path, String bytes) {}

  /** Reads all the Lua files in and below a mod's folder, except those that are hidden. */
  public static ModFiles read(ModConf mod) {
    Reader reader;
    try {
      reader = new Reader(mod.folder().toRealPath());
      Files.walkFileTree(reader.home, Set.of(FileVisitOption.FOLLOW_LINKS), MAX_DEPTH, reader);
    } catch (IOException e) {
      throw new IllegalArgumentException("cannot read the mod in " + mod.folder() + ": " + e, e);
    }
    if (!reader.found.containsKey(INIT)) {
      throw new IllegalArgumentException("the mod in " + mod.folder() + " has no " + INIT);
    }
    Hasher hasher = new Hasher();
    reader.found.values().forEach(file -> hasher.add(file.path).add(file.bytes));
    return new ModFiles(
        mod.name(), Long.toHexString(hasher.value()), ValueList.copyOf(reader.found.values()));
  }

  /** What {@code core.get_modpath} gives for a mod. */
  public static String pathOf(String mod) {
    return "/mods/" + mod;
  }

  public boolean has(String path) {
    return files.stream().anyMatch(file -> file.path.equals(path));
  }

  /** Finds a file by its path, which is from the mod's folder or starts with {@link #pathOf}. */
  public Chunk get(String path) {
    String whole = path.replace('\\', '/');
    Deque<String> steps = new ArrayDeque<>();
    for (String step :
        (whole.startsWith("/") ? whole : pathOf(name) + "/" + whole).split("/", -1)) {
      if (step.equals("..")) {
        steps.pollLast();
      } else if (!step.isEmpty() && !step.equals(".")) {
        steps.add(step);
      }
    }
    String meant = "/" + String.join("/", steps);
    return files.stream()
        .filter(file -> meant.equals(pathOf(name) + "/" + file.path))
        .findFirst()
        .map(this::chunkOf)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "there is no file %s in mod %s, which can load only the .lua files of its own folder"
                        .formatted(Names.quote(path), Names.quote(name))));
  }

  public List<Chunk> chunks() {
    return files.stream().map(this::chunkOf).toList();
  }

  /** Commands that hold the files are shown in errors. */
  @Override
  public String toString() {
    return name + " " + digest;
  }

  private Chunk chunkOf(ModFile file) {
    return new Chunk(name + "/" + file.path, file.bytes);
  }

  /** Collects the files. A link that leads out of the folder counts as absent. */
  private static final class Reader extends SimpleFileVisitor<Path> {
    final Path home;
    final SortedMap<String, ModFile> found = new TreeMap<>();
    private long bytes;

    Reader(Path home) {
      this.home = home;
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes)
        throws IOException {
      return folder.equals(home) || isOwn(folder)
          ? FileVisitResult.CONTINUE
          : FileVisitResult.SKIP_SUBTREE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
      if (attributes.isRegularFile() && file.toString().endsWith(".lua") && isOwn(file)) {
        String path = home.relativize(file).toString().replace('\\', '/');
        // Lua reads all line ends alike, and so must the state hash.
        String text = Chunk.read(file, file.toString()).bytes().replace("\r\n", "\n");
        found.put(path, new ModFile(path, text));
        bytes += text.length();
        if (found.size() > MAX_FILES || bytes > MAX_BYTES) {
          throw new IllegalArgumentException(
              "the mod in %s has more than %s Lua files, or more than %s MiB of them"
                  .formatted(home, MAX_FILES, MAX_BYTES >> 20));
        }
      }
      return FileVisitResult.CONTINUE;
    }

    private boolean isOwn(Path path) throws IOException {
      return !ModFolders.isHidden(path) && path.toRealPath().startsWith(home);
    }
  }
}
