package dev.orrery.lua.internal.sandbox;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * The instructions of one function of Lua 5.1, with a check of memory before each wide
 * concatenation.
 *
 * <p>One instruction joins up to some 200 strings, and the binding offers no allocator that could
 * refuse the result. So the operands first go to {@code reserve_strings} of {@code guard.lua}. That
 * is found as a member of any string, since a function that is copied to a worker can have no
 * upvalue, and a global would be seen. The concatenation itself stays as it is, and so do its
 * metamethods and errors. The format of instructions is that of Lua's {@code lopcodes.h}.
 */
final class ConcatChecks {
  static final String KEY = "orrery:reserve";

  private static final int MOVE = 0;
  private static final int LOADK = 1;
  private static final int LOADNIL = 3;
  private static final int GETTABLE = 6;
  private static final int CONCAT = 21;
  private static final int JMP = 22;
  private static final int CALL = 28;
  private static final int FORLOOP = 31;
  private static final int FORPREP = 32;
  private static final int SETLIST = 34;

  private static final int A_SHIFT = 6;
  private static final int B_SHIFT = 23;
  private static final int C_SHIFT = 14;
  private static final int MAX_BX = (1 << 18) - 1;
  private static final int JUMP_BIAS = MAX_BX >> 1;
  private static final int MAX_REGISTERS = 250;
  private static final int OPERANDS_PER_CALL = 3;
  private static final int MIN_CHECKED_OPERANDS = 4;

  private final int[] original;
  private final int keyConstant;
  private final IntStream.Builder emitted = IntStream.builder();

  /** Where each instruction is now, or the check before it. The last is the new length. */
  private final int[] starts;

  private final BitSet jumps = new BitSet();
  private int length;
  private int registers;

  /**
   * Adds the checks. {@code keyConstant} is the index that {@link #KEY} will have among the
   * constants.
   */
  ConcatChecks(int[] original, int registers, int keyConstant) {
    this.original = original;
    this.registers = registers;
    this.keyConstant = keyConstant;
    starts = new int[original.length + 1];
    BitSet targets = new BitSet();
    BitSet literals = new BitSet();
    boolean isData = false;
    for (int pc = 0; pc < original.length; pc++) {
      int word = original[pc];
      int opcode = isData ? -1 : word & 0x3f;
      starts[pc] = length;
      if (opcode == CONCAT) {
        check(word >>> B_SHIFT, c(word), literals);
      } else if (opcode == JMP || opcode == FORLOOP || opcode == FORPREP) {
        jumps.set(pc);
        targets.set(target(pc));
      }
      // In (x or "text"), a jump passes the literal by.
      literals.set(a(word), opcode == LOADK && !targets.get(pc + 1));
      // A long table constructor has a plain number after this instruction.
      isData = opcode == SETLIST && c(word) == 0;
      emit(word);
    }
    starts[original.length] = length;
  }

  /** Whether the function needs no check. */
  boolean isEmpty() {
    return length == original.length;
  }

  int registers() {
    return registers;
  }

  /** The new place of the instruction at {@code pc}. */
  int moved(int pc) {
    return starts[pc];
  }

  /** The instructions with the checks in them. Call it only once. */
  int[] code() {
    int[] code = emitted.build().toArray();
    for (int pc = jumps.nextSetBit(0); pc >= 0; pc = jumps.nextSetBit(pc + 1)) {
      int offset = starts[target(pc)] - starts[pc] - 1;
      code[starts[pc]] = withBx(original[pc], offset + JUMP_BIAS);
    }
    return code;
  }

  /** The line of each new instruction, given those of the old. */
  int[] lines(int[] old) {
    int[] lines = new int[length];
    for (int pc = 0; pc < old.length; pc++) {
      Arrays.fill(lines, starts[pc], starts[pc + 1], old[pc]);
    }
    return lines;
  }

  /**
   * Emits a check before a concatenation of four or more operands that are not literals. Literals
   * add no more than the size of the source. Fewer strings overshoot about as far as a table that
   * doubles, and a check on each such join would make ordinary work on text a third slower.
   */
  private void check(int first, int last, BitSet literals) {
    int[] operands = IntStream.rangeClosed(first, last).filter(at -> !literals.get(at)).toArray();
    if (operands.length < MIN_CHECKED_OPERANDS) {
      return;
    }
    // The registers above the operands are free. Each call leaves itself and the sum in them.
    int function = last + 1;
    int sum = function + 1;
    int top = sum + OPERANDS_PER_CALL;
    requireRoom(top < MAX_REGISTERS);
    registers = Math.max(registers, top + 1);
    emit(withBx(instruction(LOADK, function, 0, 0), keyConstant));
    emit(instruction(GETTABLE, function, function, function));
    emit(instruction(LOADNIL, sum, sum, 0));
    for (int done = 0; done < operands.length; done += OPERANDS_PER_CALL) {
      int count = Math.min(OPERANDS_PER_CALL, operands.length - done);
      for (int i = 0; i < count; i++) {
        emit(instruction(MOVE, sum + 1 + i, operands[done + i], 0));
      }
      // B and C are one more than the counts of arguments and results.
      emit(instruction(CALL, function, count + 2, 3));
    }
    // Clear the copies, which would keep their strings from the collector.
    emit(instruction(LOADNIL, sum, top, 0));
  }

  private void emit(int word) {
    emitted.add(word);
    length++;
  }

  private int target(int pc) {
    return pc + 1 + (original[pc] >>> C_SHIFT) - JUMP_BIAS;
  }

  private static int a(int word) {
    return (word >>> A_SHIFT) & 0xff;
  }

  private static int c(int word) {
    return (word >>> C_SHIFT) & 0x1ff;
  }

  private static int instruction(int opcode, int a, int b, int c) {
    return opcode | (a << A_SHIFT) | (b << B_SHIFT) | (c << C_SHIFT);
  }

  private static int withBx(int word, int bx) {
    requireRoom(bx >= 0 && bx <= MAX_BX);
    return (word & ((1 << C_SHIFT) - 1)) | (bx << C_SHIFT);
  }

  private static void requireRoom(boolean fits) {
    if (!fits) {
      throw new IllegalArgumentException(
          "a function is too long, or has too many locals, to check its '..' for memory; split it");
    }
  }
}
