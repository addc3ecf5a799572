package dev.orrery.persistence.internal.table;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * Makes Jackson generators for JSON Lines. They take any depth, write NaN and the infinities as
 * strings, and escape control characters, line separators and lone surrogates.
 */
public final class JsonGenerators {
  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .rootValueSeparator((String) null)
          .characterEscapes(new ControlEscapes())
          .disable(JsonWriteFeature.WRITE_HEX_UPPER_CASE)
          .disable(StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
          .streamWriteConstraints(
              StreamWriteConstraints.builder().maxNestingDepth(Integer.MAX_VALUE).build())
          .build();

  private JsonGenerators() {}

  /** A generator that never flushes or closes the writer. The caller writes the line ends. */
  public static JsonGenerator forLines(Writer out) {
    try {
      return FACTORY.createGenerator(new LoneSurrogateEscaper(out));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String escape(int unit) {
    return "\\u" + HexFormat.of().toHexDigits((char) unit);
  }

  /** JSON allows U+0085, U+2028 and U+2029 in a string, but some readers split lines at them. */
  private static final class ControlEscapes extends CharacterEscapes {
    private static final long serialVersionUID = 1;

    @Override
    public int[] getEscapeCodesForAscii() {
      int[] codes = standardAsciiEscapesForJSON();
      codes['\b'] = ESCAPE_STANDARD;
      codes['\f'] = ESCAPE_STANDARD;
      codes[0x7f] = ESCAPE_STANDARD;
      return codes;
    }

    @Override
    public @Nullable SerializableString getEscapeSequence(int unit) {
      return Character.isISOControl(unit) || unit == 0x2028 || unit == 0x2029
          ? new SerializedString(escape(unit))
          : null;
    }
  }

  /**
   * Escapes half of a surrogate pair, which UTF-8 cannot hold. Jackson's escapes see one UTF-16
   * unit at a time, so they would escape the whole pairs too.
   */
  private static final class LoneSurrogateEscaper extends Writer {
    private final Writer out;

    /** A high surrogate that waits for the next unit, or 0. A string's closing quote is one. */
    private char high;

    LoneSurrogateEscaper(Writer out) {
      this.out = out;
    }

    @Override
    public void write(char[] units, int offset, int length) throws IOException {
      StringBuilder text = new StringBuilder(length);
      for (int i = offset; i < offset + length; i++) {
        char unit = units[i];
        boolean endsPair = Character.isSurrogatePair(high, unit);
        if (high != 0) {
          text.append(endsPair ? String.valueOf(high) : escape(high));
        }
        high = Character.isHighSurrogate(unit) ? unit : 0;
        if (endsPair || !Character.isSurrogate(unit)) {
          text.append(unit);
        } else if (high == 0) {
          text.append(escape(unit));
        }
      }
      out.append(text);
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }
}
