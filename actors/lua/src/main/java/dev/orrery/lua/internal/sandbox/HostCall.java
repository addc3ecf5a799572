package dev.orrery.lua.internal.sandbox;

import dev.orrery.internal.base.Names;
import dev.orrery.lua.LuaValue;
import dev.orrery.lua.internal.value.Literal;
import dev.orrery.lua.internal.value.LuaNumbers;
import dev.orrery.lua.internal.value.LuaStrings;
import dev.orrery.lua.internal.value.LuaTable;
import dev.orrery.lua.internal.value.Scalars;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The arguments and results of one call of a {@link Sandbox.HostFunction}. Arguments count from 1.
 * A getter throws {@link IllegalArgumentException} for the wrong type, and its {@code what} names
 * the argument in that message.
 */
public final class HostCall {
  private static final double MAX_EXACT = 0x1p53;
  private static final int SPARE_SLOTS = 8;

  final LuaVm vm;

  private final CallGuard guard;
  private final LuaLimits limits;
  private final int count;
  private long copiedBytes;

  HostCall(LuaVm vm, CallGuard guard, LuaLimits limits) {
    this.vm = vm;
    this.guard = guard;
    this.limits = limits;
    count = vm.top();
  }

  public int count() {
    return count;
  }

  public LuaLimits limits() {
    return limits;
  }

  public boolean isNil(int index) {
    return typeAt(index) == LuaVm.NIL;
  }

  public boolean isTrue(int index) {
    return index <= count && vm.isTrue(index);
  }

  /** An argument that must be a number. */
  public double number(int index, String what) {
    require(index, LuaVm.NUMBER, what, "a number");
    return vm.number(index);
  }

  public long whole(int index, String what) {
    double number = number(index, what);
    if (number != Math.rint(number) || Math.abs(number) > MAX_EXACT) {
      throw new IllegalArgumentException(
          what + " must be a whole number, not " + LuaNumbers.exact(number));
    }
    return (long) number;
  }

  /** An argument that must be a whole number in the range of an int. */
  public int integer(int index, String what) {
    long number = whole(index, what);
    if (number != (int) number) {
      throw new IllegalArgumentException(what + " is out of range: " + number);
    }
    return (int) number;
  }

  /** An argument that must be a string, with one char for each byte. */
  public String bytes(int index, String what) {
    return vm.copyOf(view(index, what));
  }

  /** An argument that must be a string, as a view that is valid until this call ends. */
  public ByteBuffer view(int index, String what) {
    require(index, LuaVm.STRING, what, "a string");
    return vm.view(index);
  }

  /** An argument that must be a string, decoded from UTF-8. */
  public String text(int index, String what) {
    return LuaStrings.toJava(bytes(index, what));
  }

  /** The name of a message, a timer, a job, an event or a command. */
  public String name(int index) {
    return Names.check("message, timer, job or command", text(index, "the name"));
  }

  /** The id of an entity, a timer or a job. */
  public long id(int index) {
    return Scalars.parseId(bytes(index, "the id"));
  }

  /** The data of a message, a timer, a job, an event or a command, as the world holds it. */
  public LuaValue data(int index) {
    return Literal.valueOf(value(index, "data"), "data");
  }

  /** A copy of an argument of any type. */
  public @Nullable Object value(int index, String what) {
    int type = typeAt(index);
    if (type == LuaVm.NIL || type == LuaVm.NUMBER) {
      copiedBytes = Double.BYTES;
      return type == LuaVm.NIL ? null : (Object) vm.number(index);
    }
    return copy(index, 1, unused -> what).get(0);
  }

  /** Copies the arguments from {@code first} on. {@code names} names them for errors, from 0. */
  public List<@Nullable Object> values(int first, IntFunction<String> names) {
    return copy(first, Math.max(0, count - first + 1), names);
  }

  /** The size of the last copy that {@link #value} or {@link #values} made. */
  public long copiedBytes() {
    return copiedBytes;
  }

  /** Adds a result. */
  public void push(@Nullable Object value) {
    if (value instanceof LuaTable) {
      StackWriter.push(vm, List.of(value));
    } else {
      StackWriter.pushPlain(vm, value);
    }
  }

  /** Adds a result: an empty table with room for that many list items and other entries. */
  public void pushTable(int items, int entries) {
    vm.pushTable(items, entries);
  }

  /** Adds a result where their number has no bound, and throws if Lua's stack is full. */
  public void pushOneOfMany(Object value) {
    vm.reserve(SPARE_SLOTS);
    push(value);
  }

  /** Adds a result: the numbers as nested lists of those sizes, the outermost first. */
  public void pushLists(float[] numbers, int... sizes) {
    long rows = sizes.length == 1 ? 1 : numbers.length / Math.max(1, sizes[sizes.length - 1]);
    charge(numbers.length);
    reserve((long) numbers.length * LuaTable.VALUE_BYTES + rows * LuaTable.BYTES);
    StackWriter.pushLists(vm, numbers, 0, sizes);
  }

  /** Sets the keys 1, 2 and so on of an argument that must be a table. */
  public void fillList(int index, String what, float[] numbers) {
    require(index, LuaVm.TABLE, what, "a table");
    charge(numbers.length);
    // A table that has the last key is most likely being used again, and will not grow.
    vm.lua.luaJ_rawgeti(vm.thread, index, numbers.length);
    long bytes = vm.type(-1) == LuaVm.NIL ? (long) numbers.length * LuaTable.VALUE_BYTES : 0;
    vm.pop();
    reserve(bytes);
    StackWriter.fillList(vm, index, numbers, 0, numbers.length);
  }

  public void pushNumber(double number) {
    vm.lua.lua_pushnumber(vm.thread, number);
  }

  public void pushText(@Nullable String text) {
    push(text == null ? null : LuaStrings.toLua(text));
  }

  /** Compiles a file without running it, so that a syntax error is raised now. */
  public void checkSyntax(Chunk file) {
    vm.load(file.bytes(), "@" + file.name());
    vm.pop();
  }

  /** Counts work as that many instructions, and throws if a limit is reached. */
  public void charge(long steps) {
    if (guard.charge(steps)) {
      throw new StoppedException();
    }
  }

  /** Stops the call into Lua unless its limit of memory has room for that many more bytes. */
  public void reserve(long bytes) {
    vm.pushEntry("reserve");
    pushNumber((double) bytes);
    vm.call(1, 0);
  }

  int results() {
    return vm.top() - count;
  }

  /** A host function throws this to end the whole call into Lua. No script can catch it. */
  public static final class ExitException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public ExitException() {
      super(null, null, false, false);
    }
  }

  /** Unwinds a host function whose call into Lua has reached a limit. */
  static final class StoppedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    StoppedException() {
      super(null, null, false, false);
    }
  }

  private List<@Nullable Object> copy(int first, int length, IntFunction<String> names) {
    StackReader reader = new StackReader(vm, limits, names);
    List<@Nullable Object> values = reader.read(first, length);
    copiedBytes = reader.bytes();
    if (copiedBytes > Sandbox.FREE_COPY_BYTES) {
      charge(copiedBytes);
    }
    return values;
  }

  private int typeAt(int index) {
    return index > count ? LuaVm.NIL : vm.type(index);
  }

  private void require(int index, int type, String what, String wanted) {
    if (typeAt(index) != type) {
      throw new IllegalArgumentException(
          "%s must be %s, not %s".formatted(what, wanted, describe(typeAt(index))));
    }
  }

  private static String describe(int type) {
    return switch (type) {
      case LuaVm.NIL -> "nil";
      case LuaVm.BOOLEAN -> "a boolean";
      case LuaVm.NUMBER -> "a number";
      case LuaVm.STRING -> "a string";
      case LuaVm.TABLE -> "a table";
      case LuaVm.FUNCTION -> "a function";
      case LuaVm.COROUTINE -> "a coroutine";
      default -> "userdata";
    };
  }
}
