package dev.orrery.samples.server.syntax;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * One form of a command, such as {@code weather clear|rain [TICKS]}. Keywords are in lower case and
 * arguments in upper case. A last part in brackets is optional, and dots take the rest of the line.
 */
final class Usage {
  private final String text;
  private final List<String> parts;
  private final int required;

  Usage(String text) {
    this.text = text;
    parts = List.of(text.replaceAll("[\\[\\].]", "").split(" "));
    required = text.replaceFirst(" \\[.*", "").split(" ").length;
  }

  /** The keyword or argument at a place. */
  String part(int index) {
    return parts.get(index);
  }

  /** How far the words agree with this form: up to and with the last keyword that they have. */
  int agreement(List<String> words) {
    int agreed = 0;
    for (int i = 0; i < Math.min(parts.size(), words.size()); i++) {
      if (isKeyword(i)) {
        if (!hasKeyword(words, i)) {
          break;
        }
        agreed = i + 1;
      }
    }
    return agreed;
  }

  Optional<Arguments> match(List<String> words) {
    int count = text.contains("...") ? Math.min(words.size(), parts.size()) : words.size();
    if (count != required && count != parts.size()) {
      return Optional.empty();
    }
    Map<String, String> values = new HashMap<>();
    for (int i = 0; i < count; i++) {
      if (!isKeyword(i)) {
        int end = i == count - 1 ? words.size() : i + 1;
        values.put(part(i), String.join(" ", words.subList(i, end)));
      } else if (hasKeyword(words, i)) {
        values.put(Arguments.KEYWORD, words.get(i).toLowerCase(Locale.ROOT));
      } else {
        return Optional.empty();
      }
    }
    return Optional.of(new Arguments(this, values));
  }

  private boolean isKeyword(int index) {
    return Character.isLowerCase(part(index).charAt(0));
  }

  private boolean hasKeyword(List<String> words, int index) {
    return List.of(part(index).split("\\|")).contains(words.get(index).toLowerCase(Locale.ROOT));
  }

  @Override
  public String toString() {
    return text;
  }
}
