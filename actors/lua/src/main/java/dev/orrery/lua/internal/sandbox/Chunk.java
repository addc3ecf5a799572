package dev.orrery.lua.internal.sandbox;

import dev.orrery.lua.internal.value.LuaStrings;
import dev.orrery.runtime.internal.settings.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/**
 * The text of a Lua file.
 *
 * @param name the file name in error messages
 * @param bytes the text, with one char for each byte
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
    return of(name, LuaStrings.of(TextFiles.read(in, MAX_BYTES).utf8()));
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
