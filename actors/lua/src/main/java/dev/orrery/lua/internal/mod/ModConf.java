package dev.orrery.lua.internal.mod;

import dev.orrery.internal.base.Names;
import dev.orrery.runtime.internal.settings.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** What a mod's {@code mod.conf} says. With no such file, the mod has its folder's name. */
public record ModConf(
    Path folder, String name, List<String> depends, List<String> optionalDepends) {
  private static final int MAX_BYTES = 1 << 20;
  private static final Pattern NAME = Pattern.compile("[a-z0-9_]{1,64}");
  private static final Set<String> KEYS = Set.of("name", "depends", "optional_depends");
  private static final String LONG_VALUE = "\"\"\"";

  /** Reads the file in a mod's folder. It throws for any mistake in it. */
  public static ModConf read(Path folder) {
    Path file = folder.resolve("mod.conf");
    Map<String, String> values = Files.exists(file) ? parse(file) : Map.of();
    if (Files.exists(folder.resolve("depends.txt"))
        && values.keySet().stream().noneMatch(key -> key.endsWith("depends"))) {
      throw new IllegalArgumentException(
          folder
              + " has a depends.txt, which is not read; list the mods in mod.conf, as in: depends ="
              + " a, b");
    }
    String name = values.get("name");
    return new ModConf(
        folder,
        name == null ? checked(String.valueOf(folder.getFileName()), folder) : checked(name, file),
        names(values.getOrDefault("depends", ""), file),
        names(values.getOrDefault("optional_depends", ""), file));
  }

  private static Map<String, String> parse(Path file) {
    List<String> lines = textOf(file).lines().map(ModConf::trim).toList();
    Map<String, String> values = new HashMap<>();
    int next = 0;
    while (next < lines.size()) {
      String line = lines.get(next++);
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      }
      String place = file + ":" + next + ": ";
      String[] sides = line.split("=", 2);
      if (sides.length < 2) {
        throw new IllegalArgumentException(
            place + Names.quote(line) + " is neither a # comment nor of the form key = value");
      }
      String key = trim(sides[0]).toLowerCase(Locale.ROOT);
      String value = trim(sides[1]);
      if (value.equals(LONG_VALUE)) {
        int length = lines.subList(next, lines.size()).indexOf(LONG_VALUE);
        if (length < 0) {
          throw new IllegalArgumentException(
              place + "no line of " + LONG_VALUE + " ends this value");
        }
        value = String.join("\n", lines.subList(next, next + length));
        next += length + 1;
      }
      if (KEYS.contains(key) && values.put(key, value) != null) {
        throw new IllegalArgumentException(place + key + " is given twice");
      }
      // Luanti has many more keys. But one of ours that is misspelt would silently change the
      // order.
      if (!KEYS.contains(key) && (key.contains("depend") || key.matches("\\W*name\\W*"))) {
        throw new IllegalArgumentException(
            place + Names.quote(key) + " is no key; write name, depends or optional_depends");
      }
    }
    return values;
  }

  private static String textOf(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(TextFiles.read(in, MAX_BYTES).utf8(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new IllegalArgumentException("cannot read " + file + ": " + e.getMessage(), e);
    }
  }

  private static List<String> names(String list, Path file) {
    return Arrays.stream(list.split("[,\n]"))
        .map(ModConf::trim)
        .filter(name -> !name.isEmpty())
        .map(name -> checked(name, file))
        .distinct()
        .toList();
  }

  private static String checked(String name, Path source) {
    if (!NAME.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "%s: %s is not a mod's name, which is 1 to 64 of a-z, 0-9 and _. In mod.conf, write names without quotes and with commas between them"
              .formatted(source, Names.quote(name)));
    }
    return name;
  }

  /** Text that is copied from a web page may have no-break spaces. */
  private static String trim(String text) {
    return text.replaceAll("\\h", " ").strip();
  }
}
