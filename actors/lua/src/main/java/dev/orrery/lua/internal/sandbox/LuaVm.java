package dev.orrery.lua.internal.sandbox;

import dev.orrery.lua.internal.value.LuaStrings;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import party.iroiro.luajava.JFunction;
import party.iroiro.luajava.Lua;
import party.iroiro.luajava.LuaNatives;

/**
 * The stack of one Lua state.
 *
 * <p>A Lua error that crossed a Java frame would crash the JVM. So:
 *
 * <ul>
 *   <li>Only raw operations are used, and Lua code is only ever called in protected mode.
 *   <li>Allocating may run the memory guard's finalizer, and calling that fails where Lua's stacks
 *       are full. So a function called from Lua asks {@link #beforeAllocating} first.
 * </ul>
 */
final class LuaVm {
  static final int NIL = 0;
  static final int BOOLEAN = 1;
  static final int NUMBER = 3;
  static final int STRING = 4;
  static final int TABLE = 5;
  static final int FUNCTION = 6;
  static final int COROUTINE = 8;
  static final int ALL_RESULTS = -1;

  private static final int BUFFER_BYTES = 4096;
  private static final int MAX_SHARED_BYTES = 24;

  /** Direct buffers are freed late, so states share one for each thread. */
  private static final ThreadLocal<ByteBuffer> BUFFER =
      ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(BUFFER_BYTES));

  final LuaNatives lua;

  /** The address of the coroutine whose stack is in use. */
  long thread;

  private final Lua main;
  private final int registry;
  private final Map<String, Integer> entries = new HashMap<>();
  private final @Nullable String[] recent = new String[128];
  private final byte[] scratch = new byte[MAX_SHARED_BYTES];
  private int entryTable;
  private boolean canCallFinalizer = true;
  private int javaDepth;

  /** A Lua error, whose value is on top of the stack. */
  static final class LuaError extends RuntimeException {
    private static final long serialVersionUID = 1;

    LuaError() {
      super(null, null, false, false);
    }
  }

  /** Java code that Lua calls. It returns its count of results, or -1 to raise the top value. */
  interface RawFunction {
    int run();
  }

  LuaVm(Dialect dialect) {
    main = dialect.open();
    lua = main.getLuaNatives();
    thread = main.getPointer();
    registry = lua.getRegistryIndex();
    lua.luaL_openlibs(thread);
    setTop(0);
  }

  int top() {
    return lua.lua_gettop(thread);
  }

  void setTop(int top) {
    lua.lua_settop(thread, top);
  }

  void pop() {
    lua.lua_settop(thread, -2);
  }

  int type(int index) {
    return lua.lua_type(thread, index);
  }

  double number(int index) {
    return lua.lua_tonumber(thread, index);
  }

  boolean isTrue(int index) {
    return lua.lua_toboolean(thread, index) != 0;
  }

  void reserve(int slots) {
    if (lua.lua_checkstack(thread, slots) == 0) {
      throw new IllegalArgumentException("there are too many values at once; put them in a table");
    }
  }

  /** A view of a string's bytes, which is valid only while the string is on the stack. */
  ByteBuffer view(int index) {
    return (ByteBuffer) lua.luaJ_todirectbuffer(thread, index);
  }

  /** A copy of a string, with one char for each byte. */
  String string(int index) {
    return copyOf(view(index));
  }

  /**
   * A copy of the bytes in a view. Short strings that recur, such as the keys of many jobs' tables,
   * share one copy, which spares the collector much of a backlog.
   */
  String copyOf(ByteBuffer view) {
    int length = view.remaining();
    if (length > MAX_SHARED_BYTES) {
      byte[] bytes = new byte[length];
      view.get(bytes);
      return LuaStrings.of(bytes);
    }
    view.get(scratch, 0, length);
    int hash = 0;
    for (int i = 0; i < length; i++) {
      hash = 31 * hash + scratch[i];
    }
    int slot = Math.floorMod(hash, recent.length);
    String known = recent[slot];
    if (known == null || !isInScratch(known, length)) {
      known = LuaStrings.of(Arrays.copyOf(scratch, length));
      recent[slot] = known;
    }
    return known;
  }

  private boolean isInScratch(String known, int length) {
    boolean same = known.length() == length;
    for (int i = 0; same && i < length; i++) {
      same = (byte) known.charAt(i) == scratch[i];
    }
    return same;
  }

  /** Pushes a string. The binding takes only C strings, so other bytes are loaded as a literal. */
  void pushString(String bytes) {
    beforeAllocating();
    for (int i = 0; i < bytes.length(); i++) {
      if (bytes.charAt(i) == 0 || bytes.charAt(i) > 0x7f) {
        load(literalOf(bytes), "=[orrery]");
        call(0, 1);
        return;
      }
    }
    lua.luaJ_pushstring(thread, bytes);
  }

  void pushTable(int arraySize, int hashSize) {
    beforeAllocating();
    lua.lua_createtable(thread, arraySize, hashSize);
  }

  /** Compiles source, or loads bytecode, and pushes the function. */
  void load(String bytes, String chunkName) {
    ByteBuffer buffer = BUFFER.get();
    if (buffer.capacity() < bytes.length()) {
      buffer = ByteBuffer.allocateDirect(Math.max(bytes.length(), 2 * buffer.capacity()));
      BUFFER.set(buffer);
    }
    buffer.put(0, LuaStrings.bytesOf(bytes));
    if (lua.luaJ_loadbuffer(thread, buffer, bytes.length(), chunkName) != 0) {
      throw new LuaError();
    }
  }

  void call(int arguments, int results) {
    if (lua.lua_pcall(thread, arguments, results, 0) != 0) {
      throw new LuaError();
    }
  }

  /** Pops a value into the registry, and returns its reference. */
  int ref() {
    return lua.luaL_ref(thread, registry);
  }

  void pushRef(int number) {
    lua.luaJ_rawgeti(thread, registry, number);
  }

  void unref(int number) {
    lua.luaL_unref(thread, registry, number);
  }

  /** Pops the table of <i>entries</i>: the Lua functions and tables that Java uses by name. */
  void setEntryTable() {
    entryTable = ref();
  }

  /** Takes a reference to each new entry. Call it after each of Orrery's own files has run. */
  void indexEntries() {
    pushRef(entryTable);
    lua.lua_pushnil(thread);
    while (lua.lua_next(thread, -2) != 0) {
      String name = string(-2);
      if (entries.containsKey(name)) {
        pop();
      } else {
        entries.put(name, ref());
      }
    }
    pop();
  }

  void pushEntry(String name) {
    pushRef(Objects.requireNonNull(entries.get(name), name));
  }

  void pushFunction(RawFunction body) {
    JFunction function = caller -> enter(caller, body);
    lua.luaJ_pushfunction(thread, function);
  }

  /** How many calls from Lua into Java are under way. */
  int javaDepth() {
    return javaDepth;
  }

  /** Throws unless there is stack left to call a finalizer, which it tests with a similar call. */
  void beforeAllocating() {
    if (!canCallFinalizer) {
      pushEntry("probe");
      call(0, 0);
      canCallFinalizer = true;
    }
  }

  void close() {
    main.close();
  }

  private int enter(Lua caller, RawFunction body) {
    long outerThread = thread;
    boolean outerCanCallFinalizer = canCallFinalizer;
    thread = caller.getPointer();
    canCallFinalizer = false;
    javaDepth++;
    try {
      return body.run();
    } finally {
      javaDepth--;
      if (thread != main.getPointer() && thread != outerThread) {
        // The binding keeps each coroutine that has called Java alive until it is closed.
        caller.close();
      }
      thread = outerThread;
      canCallFinalizer = outerCanCallFinalizer;
    }
  }

  private static String literalOf(String bytes) {
    StringBuilder literal = new StringBuilder(bytes.length() + 32).append("return\"");
    for (int i = 0; i < bytes.length(); i++) {
      char next = bytes.charAt(i);
      switch (next) {
        case '\n' -> literal.append("\\n");
        case '\r' -> literal.append("\\r");
        case '\\', '"' -> literal.append('\\').append(next);
        default -> literal.append(next);
      }
    }
    return literal.append('"').toString();
  }
}
