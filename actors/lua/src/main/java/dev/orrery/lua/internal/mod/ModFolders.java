package dev.orrery.lua.internal.mod;

import dev.orrery.internal.base.Names;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds the mods in a folder, and puts each after those that it depends on. */
public final class ModFolders {
  private static final int MAX_MODS = 1000;
  private static final int MAX_PACK_DEPTH = 8;

  private ModFolders() {}

  /** The mods in a folder and its modpacks. Of those that may come next, the first by name does. */
  public static List<ModConf> inOrder(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw new IllegalArgumentException("there is no folder of mods " + folder);
    }
    if (Files.exists(folder.resolve(ModFiles.INIT))) {
      throw new IllegalArgumentException(folder + " is one mod; give the folder that holds it");
    }
    SortedMap<String, ModConf> waiting = new TreeMap<>();
    find(folder, 0, waiting);
    List<String> all = List.copyOf(waiting.keySet());
    Map<String, List<String>> needs = new LinkedHashMap<>();
    waiting.forEach((name, mod) -> needs.put(name, dependenciesOf(mod, all)));
    List<ModConf> order = new ArrayList<>();
    while (!needs.isEmpty()) {
      String next =
          needs.entrySet().stream()
              .filter(mod -> mod.getValue().stream().noneMatch(needs::containsKey))
              .findFirst()
              .orElseThrow(() -> cycleIn(needs))
              .getKey();
      needs.remove(next);
      order.add(waiting.get(next));
    }
    return order;
  }

  /** The mods that must come before one. It throws if one that it requires is missing. */
  public static List<String> dependenciesOf(ModConf mod, Collection<String> present) {
    Optional<String> missing =
        mod.depends().stream().filter(name -> !present.contains(name)).findFirst();
    if (missing.isPresent()) {
      throw new IllegalArgumentException(
          "mod %s depends on %s, which is missing; there are %s"
              .formatted(Names.quote(mod.name()), Names.quote(missing.get()), Names.list(present)));
    }
    return Stream.concat(mod.depends().stream(), mod.optionalDepends().stream())
        .filter(present::contains)
        .toList();
  }

  static boolean isHidden(Path path) {
    String name = String.valueOf(path.getFileName());
    return name.startsWith(".") || name.equals("__MACOSX");
  }

  private static void find(Path folder, int depth, Map<String, ModConf> found) {
    if (depth > MAX_PACK_DEPTH) {
      throw new IllegalArgumentException(
          folder + " is inside more than " + MAX_PACK_DEPTH + " modpacks");
    }
    for (Path child : foldersIn(folder)) {
      if (Files.exists(child.resolve("modpack.conf"))) {
        find(child, depth + 1, found);
        continue;
      }
      ModConf mod = ModConf.read(child);
      ModConf namesake = found.put(mod.name(), mod);
      if (namesake != null) {
        throw new IllegalArgumentException(
            "%s and %s both hold a mod named %s"
                .formatted(namesake.folder(), child, Names.quote(mod.name())));
      }
      if (found.size() > MAX_MODS) {
        throw new IllegalArgumentException(folder + " has more than " + MAX_MODS + " mods");
      }
    }
  }

  private static List<Path> foldersIn(Path folder) {
    try (Stream<Path> children = Files.list(folder)) {
      return children.filter(path -> Files.isDirectory(path) && !isHidden(path)).sorted().toList();
    } catch (IOException e) {
      throw new IllegalArgumentException("cannot read " + folder + ": " + e, e);
    }
  }

  /** Each of these mods needs another of them, so following the needs leads into a cycle. */
  private static IllegalArgumentException cycleIn(Map<String, List<String>> needs) {
    List<String> way = new ArrayList<>();
    String at = needs.keySet().iterator().next();
    while (!way.contains(at)) {
      way.add(at);
      at =
          Objects.requireNonNull(needs.get(at)).stream()
              .filter(needs::containsKey)
              .findFirst()
              .orElseThrow();
    }
    way.add(at);
    return new IllegalArgumentException(
        "mods depend on each other in a cycle: "
            + String.join(" -> ", way.subList(way.indexOf(at), way.size())));
  }
}
