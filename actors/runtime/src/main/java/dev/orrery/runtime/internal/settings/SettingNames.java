package dev.orrery.runtime.internal.settings;

import com.typesafe.config.ConfigList;
import dev.orrery.internal.base.Names;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The keys that exist: those with a default in the {@code reference.conf} of any Orrery module. */
final class SettingNames {
  static final String ROOT = "orrery";

  private static final Set<String> KNOWN =
      SettingsSources.defaults().entrySet().stream()
          .map(Map.Entry::getKey)
          .collect(Collectors.toCollection(TreeSet::new));

  private static final List<String> OPTIONAL_MODULES = List.of("lua", "inspector", "cluster");

  private SettingNames() {}

  /** Throws, with the nearest key that exists, unless {@code key} exists. */
  static void require(String key, String where) {
    // A model checks the names of its parameters.
    if (!KNOWN.contains(key)
        && !key.startsWith(ParameterSettings.SECTION + ".")
        && !isElement(key)) {
      for (String module : OPTIONAL_MODULES) {
        String section = ROOT + "." + module + ".";
        if (key.startsWith(section)
            && KNOWN.stream().noneMatch(known -> known.startsWith(section))) {
          throw new IllegalArgumentException(
              "setting %s%s needs dev.orrery:orrery-%s on the class path"
                  .formatted(Names.quote(key), where, module));
        }
      }
      String full = key.contains(".") ? key : ROOT + "." + key;
      String nearest =
          Collections.min(KNOWN, Comparator.comparingInt(known -> distance(full, known)));
      throw new IllegalArgumentException(
          "unknown setting %s%s; did you mean %s?".formatted(Names.quote(key), where, nearest));
    }
  }

  /** System properties give a list as {@code key.0}, {@code key.1} and so on. */
  private static boolean isElement(String key) {
    String list = key.replaceFirst("\\.\"?\\d+\"?$", "");
    return KNOWN.contains(list) && SettingsSources.defaults().getValue(list) instanceof ConfigList;
  }

  /** Whether a section that is not ours looks meant to be. */
  static boolean isMisspeltRoot(String section) {
    return !section.equals(ROOT) && distance(section, ROOT) <= 1;
  }

  /** The edit distance, ignoring case. */
  private static int distance(String typed, String known) {
    String text = typed.toLowerCase(Locale.ROOT);
    int[] costs = IntStream.rangeClosed(0, known.length()).toArray();
    for (int i = 0; i < text.length(); i++) {
      int diagonal = costs[0]++;
      for (int j = 0; j < known.length(); j++) {
        int replace = diagonal + (text.charAt(i) == known.charAt(j) ? 0 : 1);
        diagonal = costs[j + 1];
        costs[j + 1] = Math.min(replace, Math.min(costs[j], diagonal) + 1);
      }
    }
    return costs[known.length()];
  }
}
