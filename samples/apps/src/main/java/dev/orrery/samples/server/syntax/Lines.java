package dev.orrery.samples.server.syntax;

import java.io.IOException;
import java.io.Reader;
import java.text.Normalizer;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps lines whole and bounded, on the way in and on the way out. */
public final class Lines {
  /** The most characters in a line of input. */
  public static final int MAX_LENGTH = 1000;

  private static final Pattern CONTROL =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]");
  private static final char BYTE_ORDER_MARK = 0xFEFF;
  private static final char UNDECODABLE = 0xFFFD;

  private Lines() {}

  /** The next line, or null at the end. Of one that is too long, it keeps just enough to tell. */
  public static @Nullable String read(Reader in) throws IOException {
    int next = in.read();
    if (next < 0) {
      return null;
    }
    StringBuilder line = new StringBuilder();
    if (next == BYTE_ORDER_MARK) {
      next = in.read();
    }
    for (; next >= 0 && next != '\n'; next = in.read()) {
      if (line.length() <= 2 * MAX_LENGTH + 1) { // A character may take two chars.
        line.append((char) next);
      }
    }
    boolean endsInReturn = !line.isEmpty() && line.charAt(line.length() - 1) == '\r';
    return line.substring(0, line.length() - (endsInReturn ? 1 : 0));
  }

  /** Spells out whatever could start a new line, or make a terminal rewrite this one. */
  public static String escape(String text) {
    return CONTROL
        .matcher(text)
        .replaceAll(found -> "<U+%04X>".formatted((int) found.group().charAt(0)));
  }

  /** The words of a line, which must be plain text and not too long. */
  public static List<String> words(String line) {
    if (line.codePointCount(0, line.length()) > MAX_LENGTH) {
      throw new IllegalArgumentException("the line is longer than " + MAX_LENGTH + " characters");
    }
    if (line.indexOf(UNDECODABLE) >= 0) {
      throw new IllegalArgumentException("the line is not UTF-8");
    }
    Matcher control = CONTROL.matcher(line.replace('\t', ' '));
    if (control.find()) {
      throw new IllegalArgumentException(
          "the line has the control character " + escape(control.group()));
    }
    return Pattern.compile("(?U)\\s+")
        .splitAsStream(Normalizer.normalize(line, Normalizer.Form.NFC))
        .filter(word -> !word.isEmpty())
        .toList();
  }
}
