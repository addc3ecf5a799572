package dev.orrery.lua.internal.luanti;

import dev.orrery.lua.internal.luanti.PackFormat.Option;
import dev.orrery.lua.internal.sandbox.HostCall;
import dev.orrery.lua.internal.value.LuaNumbers;
import dev.orrery.lua.internal.value.LuaStrings;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;

/** Lua 5.4's {@code string.pack}, {@code string.unpack} and {@code string.packsize}. */
final class PackFunctions {
  private PackFunctions() {}

  static void size(HostCall call) {
    PackFormat format = formatOf(call);
    long size = 0;
    while (format.next(size)) {
      if (format.type == Option.COUNTED_STRING || format.type == Option.ZERO_ENDED_STRING) {
        throw new IllegalArgumentException("a format with s or z has no fixed size");
      }
      size += (long) format.gap + format.size;
    }
    call.pushNumber((double) size);
  }

  static void pack(HostCall call) {
    PackFormat format = formatOf(call);
    StringBuilder out = new StringBuilder();
    int index = 1;
    while (format.next(out.length())) {
      DataFunctions.checkSize(call, (long) out.length() + format.gap + format.size);
      out.append("\0".repeat(format.gap));
      index += format.type == Option.PADDING ? 0 : 1;
      out.append(packed(call, index, format));
    }
    DataFunctions.pushString(call, out.toString());
  }

  /** It reads the string in place, so that a loop over a long one takes linear time. */
  static void unpack(HostCall call) {
    PackFormat format = formatOf(call);
    ByteBuffer in = call.view(2, "the data");
    long position = call.isNil(3) ? 1 : call.whole(3, "the position");
    long start = Math.max(0, position < 0 ? in.limit() + position : position - 1);
    if (start > in.limit()) {
      throw new IllegalArgumentException("the position is outside the data");
    }
    in.position((int) start);
    while (format.next(in.position())) {
      take(in, format.gap + (format.type == Option.PADDING ? format.size : 0));
      if (format.type != Option.PADDING) {
        call.pushOneOfMany(unpacked(call, in, format));
      }
    }
    call.charge(in.position() - start);
    call.pushOneOfMany(in.position() + 1.0);
  }

  private static PackFormat formatOf(HostCall call) {
    return new PackFormat(DataFunctions.string(call, 1, "the format"));
  }

  private static String packed(HostCall call, int index, PackFormat format) {
    String what = "argument " + index + " of pack";
    return switch (format.type) {
      case PADDING -> "\0".repeat(format.size);
      case SIGNED, UNSIGNED -> integer(call.number(index, what), format, what);
      case FLOAT -> {
        double number = call.number(index, what);
        long bits =
            format.size == 4
                ? Float.floatToIntBits((float) number)
                : Double.doubleToLongBits(number);
        yield bytesOf(BigInteger.valueOf(bits), format);
      }
      case FIXED_STRING -> {
        String text = DataFunctions.string(call, index, what);
        if (text.length() > format.size) {
          throw new IllegalArgumentException(what + " is longer than " + format.size + " bytes");
        }
        yield text + "\0".repeat(format.size - text.length());
      }
      case COUNTED_STRING -> {
        String text = DataFunctions.string(call, index, what);
        yield integer(text.length(), format, "the length of " + what) + text;
      }
      case ZERO_ENDED_STRING -> {
        String text = DataFunctions.string(call, index, what);
        if (text.indexOf(0) >= 0) {
          throw new IllegalArgumentException(what + " has a zero byte");
        }
        yield text + "\0";
      }
    };
  }

  private static String integer(double number, PackFormat format, String what) {
    boolean isSigned = format.type == Option.SIGNED;
    double end = Math.scalb(1.0, 8 * format.size - (isSigned ? 1 : 0));
    if (number != Math.rint(number) || number >= end || number < (isSigned ? -end : 0)) {
      throw new IllegalArgumentException(
          "%s is %s, which is no %s integer of %s bits"
              .formatted(
                  what,
                  LuaNumbers.exact(number),
                  isSigned ? "signed" : "unsigned",
                  8 * format.size));
    }
    return bytesOf(new BigDecimal(number).toBigInteger(), format);
  }

  private static String bytesOf(BigInteger number, PackFormat format) {
    byte[] bytes = new byte[format.size];
    for (int i = 0; i < bytes.length; i++) {
      bytes[format.isBigEndian ? bytes.length - 1 - i : i] = number.shiftRight(8 * i).byteValue();
    }
    return LuaStrings.of(bytes);
  }

  private static Object unpacked(HostCall call, ByteBuffer in, PackFormat format) {
    if (format.type == Option.FIXED_STRING) {
      return text(call, in, format.size);
    } else if (format.type == Option.ZERO_ENDED_STRING) {
      int length = 0;
      while (length < in.remaining() && in.get(in.position() + length) != 0) {
        length++;
      }
      String text = text(call, in, length);
      take(in, 1);
      return text;
    }
    byte[] bytes = take(in, format.size);
    byte[] highFirst = new byte[bytes.length];
    for (int i = 0; i < bytes.length; i++) {
      highFirst[i] = bytes[format.isBigEndian ? i : bytes.length - 1 - i];
    }
    BigInteger bits =
        format.type == Option.SIGNED ? new BigInteger(highFirst) : new BigInteger(1, highFirst);
    if (format.type == Option.COUNTED_STRING) {
      return text(call, in, bits.bitLength() < Integer.SIZE ? bits.intValue() : Integer.MAX_VALUE);
    } else if (format.type == Option.FLOAT) {
      return format.size == 4
          ? (double) Float.intBitsToFloat(bits.intValue())
          : Double.longBitsToDouble(bits.longValue());
    } else if (bits.abs().bitLength() - bits.getLowestSetBit() > 53) {
      throw new IllegalArgumentException("a Lua number cannot hold " + bits + " exactly");
    }
    return bits.doubleValue();
  }

  private static String text(HostCall call, ByteBuffer in, int length) {
    DataFunctions.checkSize(call, Math.min(length, in.remaining()));
    return LuaStrings.of(take(in, length));
  }

  private static byte[] take(ByteBuffer in, int count) {
    if (count > in.remaining()) {
      throw new IllegalArgumentException("the data is too short for the format");
    }
    byte[] bytes = new byte[count];
    in.get(bytes);
    return bytes;
  }
}
