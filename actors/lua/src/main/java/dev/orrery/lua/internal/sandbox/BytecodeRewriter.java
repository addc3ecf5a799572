package dev.orrery.lua.internal.sandbox;

import dev.orrery.lua.internal.value.LuaStrings;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Copies a function that Lua 5.1 has dumped, with {@link ConcatChecks} in it and in all the
 * functions that it defines. The layout is that of Lua's {@code ldump.c}, in this machine's byte
 * order.
 */
final class BytecodeRewriter {
  private static final int HEADER_BYTES = 12;
  private static final int SIZE_T_AT = 8;

  /** Two line numbers, the counts of upvalues and parameters, and the vararg flag. */
  private static final int SIGNATURE_BYTES = 2 * Integer.BYTES + 3;

  private final ByteBuffer in;
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteBuffer word = ByteBuffer.allocate(Long.BYTES).order(ByteOrder.nativeOrder());
  private final int sizeBytes;

  private BytecodeRewriter(ByteBuffer dump) {
    in = dump.order(ByteOrder.nativeOrder());
    sizeBytes = in.get(SIZE_T_AT);
  }

  /**
   * Rewrites a dump, and returns the new bytecode with one char for each byte.
   *
   * @throws IllegalArgumentException if a function has no room for the checks
   */
  static String withConcatChecks(ByteBuffer dump) {
    BytecodeRewriter bytecode = new BytecodeRewriter(dump);
    bytecode.copy(HEADER_BYTES);
    bytecode.copyFunction();
    return LuaStrings.of(bytecode.out.toByteArray());
  }

  private void copyFunction() {
    copyString();
    copy(SIGNATURE_BYTES);
    int registers = Byte.toUnsignedInt(in.get());
    int[] code = readInts();
    int constants = in.getInt();
    ConcatChecks checks = new ConcatChecks(code, registers, constants);
    out.write(checks.registers());
    writeInts(checks.code());
    writeInt(constants + (checks.isEmpty() ? 0 : 1));
    repeat(constants, this::copyConstant);
    if (!checks.isEmpty()) {
      out.write(LuaVm.STRING);
      writeString(ConcatChecks.KEY);
    }
    repeat(copyInt(), this::copyFunction);
    writeInts(checks.lines(readInts()));
    repeat(copyInt(), () -> copyLocal(checks));
    repeat(copyInt(), this::copyString);
  }

  private void copyConstant() {
    byte type = in.get();
    out.write(type);
    switch (type) {
      case LuaVm.BOOLEAN -> copy(1);
      case LuaVm.NUMBER -> copy(Double.BYTES);
      case LuaVm.STRING -> copyString();
      default -> {}
    }
  }

  /** Copies a local's name, and the instructions at which its scope starts and ends. */
  private void copyLocal(ConcatChecks checks) {
    copyString();
    writeInt(checks.moved(in.getInt()));
    writeInt(checks.moved(in.getInt()));
  }

  private void copyString() {
    int at = in.position();
    copy(sizeBytes + (sizeBytes == Long.BYTES ? (int) in.getLong(at) : in.getInt(at)));
  }

  private int copyInt() {
    int value = in.getInt();
    writeInt(value);
    return value;
  }

  private void copy(int count) {
    byte[] bytes = new byte[count];
    in.get(bytes);
    out.writeBytes(bytes);
  }

  private int[] readInts() {
    int[] values = new int[in.getInt()];
    for (int i = 0; i < values.length; i++) {
      values[i] = in.getInt();
    }
    return values;
  }

  private void writeString(String text) {
    int size = text.length() + 1;
    out.write(
        (sizeBytes == Long.BYTES ? word.putLong(0, size) : word.putInt(0, size)).array(),
        0,
        sizeBytes);
    out.writeBytes(LuaStrings.bytesOf(text + '\0'));
  }

  private void writeInts(int[] values) {
    writeInt(values.length);
    for (int value : values) {
      writeInt(value);
    }
  }

  private void writeInt(int value) {
    out.write(word.putInt(0, value).array(), 0, Integer.BYTES);
  }

  private static void repeat(int times, Runnable step) {
    for (int i = 0; i < times; i++) {
      step.run();
    }
  }
}
