package dev.orrery.lua.internal.library;

import dev.orrery.lua.LuaFunction;
import dev.orrery.lua.internal.luanti.LuantiHelpers;
import dev.orrery.lua.internal.sandbox.HostCall;
import dev.orrery.lua.internal.sandbox.LuaLimits;
import dev.orrery.lua.internal.sandbox.Sandbox;
import dev.orrery.lua.internal.value.JavaToLua;
import dev.orrery.lua.internal.value.LuaJsonReader;
import dev.orrery.lua.internal.value.LuaJsonWriter;
import dev.orrery.lua.internal.value.LuaTable;
import dev.orrery.lua.internal.value.LuaToJava;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The functions that every Lua state of one world gets, with the settings and data they share. */
public final class LuaLibrary {
  private static final int MAX_IPC_KEYS = 1_000_000;

  /** How long {@code ipc_poll} waits between checks for cancellation and the timeout. */
  private static final long WAIT_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  public final LuaSettings settings;
  public final ScriptOutput output;

  private final Map<String, LuaFunction> functions;
  private final IpcStore ipc;

  public LuaLibrary(LuaSettings settings, ScriptOutput output, Map<String, LuaFunction> functions) {
    this.settings = settings;
    this.output = output;
    this.functions = functions;
    ipc = new IpcStore(MAX_IPC_KEYS, settings.ipcBytes());
  }

  /**
   * Registers the functions in a sandbox. {@code beforeWaiting} runs before each {@code ipc_poll}.
   */
  public void install(Sandbox sandbox, Runnable beforeWaiting) {
    sandbox.define("print", output::print);
    sandbox.define("log", output::log);
    sandbox.define("parse_json", this::parseJson);
    sandbox.define("write_json", this::writeJson);
    sandbox.install("library");
    sandbox.register(
        "core.get_async_threading_capacity", call -> call.pushNumber(settings.workers()));
    sandbox.register("core.get_us_time", call -> call.pushNumber(microsNow()));
    sandbox.register("core.serialize_roundtrip", call -> call.push(call.value(1, "the value")));
    sandbox.register("core.ipc_get", call -> call.push(ipc.get(call.bytes(1, "the key"))));
    sandbox.register(
        "core.ipc_set",
        call -> ipc.set(call.bytes(1, "the key"), call.value(2, "the value"), call.copiedBytes()));
    sandbox.register("core.ipc_cas", this::compareAndSet);
    sandbox.register(
        "core.ipc_poll",
        call -> {
          beforeWaiting.run();
          poll(call);
        });
    functions.forEach(
        (name, function) -> sandbox.register(name, call -> callUser(name, function, call)));
    LuantiHelpers.install(sandbox);
  }

  private static double microsNow() {
    return (double) TimeUnit.NANOSECONDS.toMicros(System.nanoTime());
  }

  private void compareAndSet(HostCall call) {
    String key = call.bytes(1, "the key");
    Object expected = call.value(2, "the old value");
    call.push(ipc.cas(key, expected, call.value(3, "the new value"), call.copiedBytes()));
  }

  private void poll(HostCall call) throws InterruptedException {
    String key = call.bytes(1, "the key");
    double millis = call.number(2, "the timeout");
    if (!(millis >= 0)) {
      throw new IllegalArgumentException("the timeout is a number of milliseconds from 0 up");
    }
    long startNanos = System.nanoTime();
    long timeoutNanos = (long) (millis * 1e6);
    boolean isSet = ipc.get(key) != null;
    for (long left = timeoutNanos;
        !isSet && left > 0;
        left = timeoutNanos - (System.nanoTime() - startNanos)) {
      isSet = ipc.await(key, Math.min(left, WAIT_NANOS));
      call.charge(0);
    }
    call.push(isSet);
  }

  private void parseJson(HostCall call) {
    String text = call.bytes(1, "the text");
    if (text.length() > call.limits().dataBytes()) {
      throw new IllegalArgumentException("the text is too large (orrery.lua.data-limit)");
    }
    call.charge(text.length());
    // The script's own null value must keep its identity, so library.lua puts it in for this
    // marker.
    LuaTable nullMarker = new LuaTable();
    nullMarker.metatable = "orrery:null";
    LuaLimits limits = call.limits();
    call.push(
        LuaJsonReader.parse(
            text, call.isTrue(2) ? nullMarker : null, limits.dataDepth(), limits.memoryBytes()));
  }

  private void writeJson(HostCall call) {
    String text =
        LuaJsonWriter.write(call.value(1, "the data"), call.isTrue(2), call.limits().dataBytes());
    call.charge(text.length());
    call.push(text);
  }

  /** Lets Lua call a {@link LuaFunction} that a user has registered. */
  private static void callUser(String name, LuaFunction function, HostCall call) throws Exception {
    IntFunction<String> names = index -> "argument " + (index + 1) + " of " + name;
    Object result = function.call(new Copies(call.values(1, names), names));
    // The function may have taken any time, and charging checks the timeout.
    call.charge(1);
    call.push(JavaToLua.convert(result, "the result of " + name));
  }

  private record Copies(List<@Nullable Object> values, IntFunction<String> names)
      implements LuaFunction.Arguments {
    @Override
    public int count() {
      return values.size();
    }

    @Override
    public boolean isNil(int index) {
      return index >= values.size() || values.get(index) == null;
    }

    @Override
    @SuppressWarnings("unchecked") // Class.cast refuses the box of a primitive type.
    public <T> T get(int index, Class<T> type) {
      String name = names.apply(index);
      Object value = LuaToJava.convert(isNil(index) ? null : values.get(index), type, name);
      if (value == null) {
        throw new IllegalArgumentException(name + " is nil");
      }
      return (T) value;
    }
  }
}
