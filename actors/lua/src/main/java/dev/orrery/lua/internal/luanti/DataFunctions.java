package dev.orrery.lua.internal.luanti;

import dev.orrery.lua.internal.sandbox.HostCall;
import dev.orrery.lua.internal.value.LuaNumbers;
import dev.orrery.lua.internal.value.LuaSourceWriter;
import dev.orrery.lua.internal.value.LuaStrings;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** The helpers that turn data into a string, or one string into another. */
final class DataFunctions {
  private static final int DEFAULT_LEVEL = 6;
  private static final int MAX_ARRAY_BYTES = 1 << 30;
  private static final int PIECE_BYTES = 1 << 16;
  private static final Base64.Encoder UNPADDED = Base64.getEncoder().withoutPadding();

  private DataFunctions() {}

  static void serialize(HostCall call) {
    pushString(call, LuaSourceWriter.write(call.value(1, "the value"), maxBytes(call)));
  }

  static void compress(HostCall call) {
    checkMethod(call);
    int level = call.isNil(3) ? -1 : call.integer(3, "the level");
    if (level < -1 || level > 9) {
      throw new IllegalArgumentException("the level is from 0 to 9, not " + level);
    }
    byte[] packed = ZlibWriter.write(data(call), level < 0 ? DEFAULT_LEVEL : level, call::charge);
    pushString(call, LuaStrings.of(packed));
  }

  /** It measures the result first, so that a compression bomb gets no memory at all. */
  static void decompress(HostCall call) {
    checkMethod(call);
    byte[] packed = data(call);
    int size = inflate(call, packed, new byte[PIECE_BYTES]);
    call.reserve(size);
    byte[] plain = new byte[size];
    if (size > 0) {
      inflate(call, packed, plain);
    }
    call.push(LuaStrings.of(plain));
  }

  static void encodeBase64(HostCall call) {
    pushString(call, UNPADDED.encodeToString(data(call)));
  }

  /** Gives nil for a text that no bytes are encoded as, with or without padding. */
  static void decodeBase64(HostCall call) {
    String text = string(call, 1, "the data");
    byte[] bytes;
    try {
      bytes = Base64.getDecoder().decode(text);
    } catch (IllegalArgumentException notBase64) {
      call.push(null);
      return;
    }
    // Java's decoder ignores stray bits in the last character.
    call.push(text.startsWith(UNPADDED.encodeToString(bytes)) ? LuaStrings.of(bytes) : null);
  }

  static void digest(HostCall call, String algorithm) throws NoSuchAlgorithmException {
    byte[] digest = MessageDigest.getInstance(algorithm).digest(data(call));
    call.push(call.isTrue(2) ? LuaStrings.of(digest) : HexFormat.of().formatHex(digest));
  }

  /** An argument that is a string, or a number as Lua writes it. It counts as a copy out of Lua. */
  static String string(HostCall call, int index, String what) {
    Object value = call.value(index, what);
    if (value instanceof Double number) {
      return LuaNumbers.asInLua(number);
    }
    return value instanceof String bytes ? bytes : call.bytes(index, what);
  }

  static void pushString(HostCall call, String bytes) {
    checkSize(call, bytes.length());
    call.charge(bytes.length());
    call.reserve(bytes.length());
    call.push(bytes);
  }

  static void checkSize(HostCall call, long bytes) {
    if (bytes > maxBytes(call)) {
      throw new IllegalArgumentException(
          "the result is too large: data is limited to %s bytes (orrery.lua.data-limit)"
              .formatted(maxBytes(call)));
    }
  }

  private static long maxBytes(HostCall call) {
    return Math.min(call.limits().dataBytes(), MAX_ARRAY_BYTES);
  }

  private static byte[] data(HostCall call) {
    return LuaStrings.bytesOf(string(call, 1, "the data"));
  }

  private static void checkMethod(HostCall call) {
    if (!call.isNil(2) && !call.bytes(2, "the method").equals("deflate")) {
      throw new IllegalArgumentException("the only method of compression is \"deflate\"");
    }
  }

  /** Inflates into a buffer, round and round if that is too small, and gives the whole size. */
  private static int inflate(HostCall call, byte[] packed, byte[] buffer) {
    Inflater inflater = new Inflater();
    try {
      inflater.setInput(packed);
      int size = 0;
      while (!inflater.finished()) {
        int at = size % buffer.length;
        int more = inflater.inflate(buffer, at, Math.min(PIECE_BYTES, buffer.length - at));
        if (more == 0 && !inflater.finished()) {
          throw new DataFormatException();
        }
        size += more;
        checkSize(call, size);
        if (more > 0) {
          call.charge(more);
        }
      }
      return size;
    } catch (DataFormatException e) {
      // The library's own words differ between systems.
      throw new IllegalArgumentException("the data is damaged, cut short, or not zlib's format", e);
    } finally {
      inflater.end();
    }
  }
}
