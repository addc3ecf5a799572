package dev.orrery.lua.internal.state;

import dev.orrery.lua.internal.value.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/**
 * The text of a Lua file.
 *
 * @param name what errors call it
 * @param bytes one char for each
 */
public record Chunk(String name, String bytes) {
  private static final int MAX_BYTES = 64 << 20;
  private static final String UTF8_MARK = "\u00ef\u00bb\u00bf";

  /** Reads a file. */
  public static Chunk read(Path file, String name) {
    try (InputStream in = Files.newInputStream(file)) {
      return read(in, name);
    } catch (NoSuchFileException e) {
      throw new IllegalArgumentException("there is no Lua file " + file, e);
    } catch (IOException e) {
      throw new IllegalArgumentException("cannot read " + file + ": " + e.getMessage(), e);
    }
  }

  /** Reads a stream, and leaves it open. */
  public static Chunk read(InputStream in, String name) throws IOException {
    byte[] bytes = in.readNBytes(MAX_BYTES + 1);
    if (bytes.length > MAX_BYTES) {
      throw new IOException("it is larger than " + (MAX_BYTES >> 20) + " MiB");
    }
    boolean utf16 = bytes.length > 1 && (bytes[0] & 0xfe) == 0xfe && (bytes[0] ^ bytes[1]) == 1;
    return of(
        name, utf16 ? Text.toLua(new String(bytes, StandardCharsets.UTF_16)) : Text.of(bytes));
  }

  /** Takes off a byte order mark and a {@code #!} line, and refuses compiled code. */
  public static Chunk of(String name, String bytes) {
    String text = bytes.startsWith(UTF8_MARK) ? bytes.substring(UTF8_MARK.length()) : bytes;
    text = text.startsWith("#") ? text.replaceFirst("#[^\r\n]*", "") : text;
    if (text.stripLeading().startsWith("\033")) {
      throw new IllegalArgumentException(
          name + " is a precompiled chunk, which is refused; give its source");
    }
    return new Chunk(name, text);
  }

  @Override
  public String toString() {
    return name;
  }
}
