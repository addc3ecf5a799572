package dev.orrery.lua.internal.pattern;

import java.util.List;
import java.util.Random;

/** Random patterns and subjects, from few enough bytes that they often match. */
final class Samples {
  private static final List<String> SINGLES =
      words(
          "a a a b b 1 . . %a %d %s %w %W %p %z %% %( [ab] [^a] [a-c] [%d_] []] [^]] [a-] [%a-z]");
  private static final List<String> OTHERS =
      words("() %b() %bab %baa %f[%w] %f[^a] %f[%z] %1 %2 $ ^");
  private static final List<String> DEBRIS = words("( ) [ ] [^ % %b %f %0 %9 - * ? + ^ $ \0 a z");
  private static final List<String> ALPHABETS = List.of("a", "ab", "aab1 ", "ab()_ 1A.\0^$]%");
  private static final List<String> TEMPLATES = words("%0 %1 %1 %2 %3 %9 %% % x - %a \0 \377");

  /** Pass {@code -Dseed=} to replay a failure. */
  final long seed = Long.getLong("seed", System.nanoTime());

  private final Random random = new Random(seed);

  int below(int bound) {
    return random.nextInt(bound);
  }

  String oneOf(List<String> choices) {
    return choices.get(below(choices.size()));
  }

  String pattern() {
    StringBuilder text = new StringBuilder(below(6) == 0 ? "^" : "").append(items(below(5), 2));
    text.append(below(6) == 0 ? "$" : "");
    for (int n = below(3) == 0 ? 1 + below(4) : 0; n > 0; n--) {
      text.insert(below(text.length() + 1), below(5) == 0 ? anyByte() : oneOf(DEBRIS));
    }
    return text.toString();
  }

  String subject(int length) {
    String alphabet = oneOf(ALPHABETS);
    int noise = below(3) * below(5);
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < length; i++) {
      text.append(
          below(10) < noise ? (char) below(256) : alphabet.charAt(below(alphabet.length())));
    }
    return text.toString();
  }

  String template() {
    StringBuilder text = new StringBuilder();
    for (int n = below(4); n > 0; n--) {
      text.append(oneOf(TEMPLATES));
    }
    return text.toString();
  }

  static List<String> words(String text) {
    return List.of(text.split(" ", -1));
  }

  private String items(int count, int depth) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < count; i++) {
      int kind = below(10);
      if (kind < 2 && depth > 0) {
        text.append('(').append(items(below(3), depth - 1)).append(')');
      } else if (kind == 2) {
        text.append(oneOf(OTHERS));
      } else {
        text.append(oneOf(SINGLES)).append(oneOf(List.of("", "", "*", "+", "-", "?")));
      }
    }
    return text.toString();
  }

  private String anyByte() {
    return String.valueOf((char) below(256));
  }
}
