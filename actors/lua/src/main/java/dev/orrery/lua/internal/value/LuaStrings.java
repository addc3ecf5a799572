package dev.orrery.lua.internal.value;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;

/**
 * Turns Java's text into Lua's bytes, as UTF-8, and back. A byte that is no part of any character
 * becomes one of the lone surrogates U+DC80 to U+DCFF, so that it comes back as it was.
 */
public final class LuaStrings {
  private static final int ESCAPES = 0xdc00;

  private LuaStrings() {}

  /** Encodes text as a Lua string, with one char for each byte. */
  public static String toLua(String text) {
    if (isAscii(text)) {
      return text;
    }
    StringBuilder bytes = new StringBuilder();
    text.codePoints()
        .forEach(
            point -> {
              if (point < 0x80 || (point >= ESCAPES + 0x80 && point <= ESCAPES + 0xff)) {
                bytes.append((char) (point & 0xff));
              } else {
                bytes.append(of(Character.toString(point).getBytes(StandardCharsets.UTF_8)));
              }
            });
    return bytes.toString();
  }

  /** Decodes a Lua string as text. */
  public static String toJava(String bytes) {
    if (isAscii(bytes)) {
      return bytes;
    }
    ByteBuffer in = ByteBuffer.wrap(bytesOf(bytes));
    CharBuffer out = CharBuffer.allocate(bytes.length());
    CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
    while (decoder.decode(in, out, true).isError()) {
      out.put((char) (ESCAPES + Byte.toUnsignedInt(in.get())));
    }
    return out.flip().toString();
  }

  /** A Lua string of these bytes. */
  public static String of(byte[] bytes) {
    return new String(bytes, StandardCharsets.ISO_8859_1);
  }

  /** The bytes of a Lua string. */
  public static byte[] bytesOf(String bytes) {
    return bytes.getBytes(StandardCharsets.ISO_8859_1);
  }

  private static boolean isAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= 0x80) {
        return false;
      }
    }
    return true;
  }
}
