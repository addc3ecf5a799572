package dev.orrery.lua.internal.sandbox;

import dev.orrery.lua.LuaException;
import dev.orrery.lua.internal.value.CompiledFunction;
import dev.orrery.lua.internal.value.LuaStrings;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A Lua state that can reach nothing outside itself but the functions that are registered.
 *
 * <p>One thread at a time may use it. It has a lock because any thread may close it, and native
 * memory must not be freed during a call.
 */
public final class Sandbox implements AutoCloseable {
  /** A copy out of Lua is charged as instructions only if it is larger than this. */
  static final int FREE_COPY_BYTES = 4096;

  private static final int MAX_CACHED_FUNCTIONS = 256;

  /** The bytecode of Orrery's own files, by dialect and name. It loads far quicker than source. */
  private static final Map<String, String> OWN_FILES = new ConcurrentHashMap<>();

  private static boolean isLocaleSet;

  private final Dialect dialect;
  private final LuaVm vm;
  private final LuaLimits limits;
  private final HostBridge bridge;
  private final MathRandom mathRandom = new MathRandom();
  private final Map<CompiledFunction, Integer> functions = new HashMap<>();
  private final int host;
  private long exemptBytes;
  private boolean stopped;
  private boolean outOfMemory;
  private boolean inUse;
  private volatile boolean closed;

  /** A Java function that Lua calls. What it throws becomes a Lua error at the script's line. */
  @FunctionalInterface
  public interface HostFunction {
    void run(HostCall call) throws Exception;
  }

  /**
   * Creates a Lua state.
   *
   * @param hooked whether LuaJIT keeps the count hook, so that a limit can stop Lua code. Lua 5.1
   *     always does.
   * @param checksSizes whether Lua 5.1 checks the memory limit before it joins strings. LuaJIT
   *     never does.
   */
  public Sandbox(Dialect dialect, LuaLimits limits, boolean hooked, boolean checksSizes) {
    this.dialect = dialect;
    this.limits = limits;
    vm = new LuaVm(dialect);
    bridge = new HostBridge(vm, limits);
    vm.pushTable(0, 64);
    host = vm.ref();
    PatternFunctions matching = new PatternFunctions(vm);
    put("poll", bridge::poll);
    put("collected", bridge::collected);
    put("pattern_limit", matching::limit);
    define("pattern", matching::match);
    define("draw", mathRandom::draw);
    define("seed", mathRandom::seed);
    if (dialect == Dialect.LUA51) {
      setLocale();
    }
    load("guard");
    vm.pushRef(host);
    StackWriter.pushPlain(vm, hooked || dialect == Dialect.LUA51);
    vm.call(2, 1);
    vm.setEntryTable();
    vm.indexEntries();
    if (checksSizes && dialect == Dialect.LUA51) {
      put("with_concat_checks", this::withConcatChecks);
      install("sizes");
    }
    install("sandbox");
    if (dialect == Dialect.LUA51) {
      installSandboxed("patterns");
      installSandboxed("bit");
    }
    installSandboxed("vector");
    installSandboxed("helpers");
  }

  /** Adds a function to the table {@code host}, which only Orrery's own Lua files see. */
  public void define(String name, HostFunction function) {
    put(name, bridge.bodyOf(function));
  }

  /**
   * Defines a variant of {@code host.track} that first runs a listener. It counts as the same
   * instructions, and as no safepoint, so it does not move the point at which a limit stops a call.
   */
  public void defineTracker(String name, Runnable listener) {
    put(
        name,
        () -> {
          listener.run();
          vm.pushEntry("track");
          vm.lua.lua_insert(vm.thread, 1);
          return vm.lua.lua_pcall(vm.thread, 1, 1, 0) == 0 ? 1 : -1;
        });
  }

  /** Adds a function that scripts can call, under a global name such as {@code core.log}. */
  public void register(String path, HostFunction function) {
    use(
        () -> {
          vm.pushEntry("register");
          vm.pushString(path);
          vm.pushFunction(bridge.bodyOf(function));
          vm.call(2, 0);
          return true;
        });
  }

  /** Runs one of Orrery's own Lua files, outside the sandbox, with {@code host} as its argument. */
  public void install(String file) {
    load(file);
    vm.pushRef(host);
    vm.call(1, 0);
    vm.indexEntries();
  }

  /** Whether a limit has stopped any call. */
  public boolean wasStopped() {
    return stopped;
  }

  /**
   * Whether a call ran out of memory. The state then has no memory guard, and must be closed or
   * {@linkplain #rearm rearmed}.
   */
  public boolean isOutOfMemory() {
    return outOfMemory;
  }

  /** Gives a state that ran out of memory a new memory guard. */
  public void rearm() {
    callUnguarded("arm");
    outOfMemory = false;
  }

  /**
   * Calls an entry of Orrery's own Lua files within the limits, and returns a copy of its results.
   * A function as the first argument is loaded once and reused, so the entry must give it to no
   * script.
   *
   * @throws LuaException if it fails or is stopped
   */
  public List<@Nullable Object> run(
      CallContext context, String entry, List<? extends @Nullable Object> arguments) {
    return use(() -> guarded(limits, context, entry, arguments));
  }

  /**
   * Calls an entry that runs no script code, and returns a copy of its results. No limit applies,
   * and the call is not journalled.
   */
  public List<@Nullable Object> runUnlimited(String entry, Object... arguments) {
    return use(
        () ->
            guarded(
                LuaLimits.NONE, CallContext.withoutWorld(() -> false), entry, List.of(arguments)));
  }

  /** Sets how much of the state's memory is Orrery's own, and does not count against the limit. */
  public void exempt(long bytes) {
    exemptBytes = bytes;
  }

  /** Whether the state is open, and no call is under way. */
  public synchronized boolean isIdle() {
    return !closed && !inUse;
  }

  public boolean isClosed() {
    return closed;
  }

  /**
   * Calls an entry that runs no script code and no host function, and says whether it returned a
   * true value.
   */
  public boolean callUnguarded(String entry) {
    return use(
        () -> {
          vm.pushEntry(entry);
          vm.call(0, 1);
          return vm.isTrue(-1);
        });
  }

  /** Frees the state: now, or when the call under way has been stopped. */
  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      freeIfDue();
    }
  }

  private List<@Nullable Object> guarded(
      LuaLimits activeLimits,
      CallContext context,
      String entry,
      List<? extends @Nullable Object> arguments) {
    vm.pushEntry("handler");
    vm.pushEntry("enter");
    vm.pushEntry(entry);
    push(arguments);
    BooleanSupplier isCancelled = context.isCancelled();
    CallGuard guard =
        new CallGuard(
            activeLimits, exemptBytes, context, () -> closed || isCancelled.getAsBoolean());
    mathRandom.begin(context);
    bridge.setGuard(guard);
    boolean failed = vm.lua.lua_pcall(vm.thread, vm.top() - 2, LuaVm.ALL_RESULTS, 1) != 0;
    if (failed && guard.cause() == null) {
      // Still under the guard, since an error object may have a __tostring.
      vm.pushEntry("explain");
      vm.lua.lua_insert(vm.thread, -2);
      vm.lua.lua_pcall(vm.thread, 1, 1, 0);
    }
    Throwable cause = bridge.lastThrown();
    bridge.setGuard(null);
    guard.end();
    if (guard.cause() != null) {
      stopped = true;
      outOfMemory = guard.cause() == CallGuard.Cause.MEMORY;
      throw guard.failureAt(site());
    }
    if (failed) {
      throw new LuaException(errorOnTop(), false, cause);
    }
    return results(activeLimits);
  }

  private List<@Nullable Object> results(LuaLimits activeLimits) {
    int count = vm.top() - 1;
    if (count == 0) {
      return List.of();
    }
    try {
      return new StackReader(vm, activeLimits, i -> count == 1 ? "the result" : "result " + (i + 1))
          .read(2, count);
    } catch (IllegalArgumentException e) {
      throw new LuaException(site() + e.getMessage(), false, null);
    }
  }

  private void push(List<? extends @Nullable Object> arguments) {
    if (arguments.isEmpty() || !(arguments.get(0) instanceof CompiledFunction code)) {
      StackWriter.push(vm, arguments);
      return;
    }
    Integer reference = functions.get(code);
    if (reference == null) {
      if (functions.size() == MAX_CACHED_FUNCTIONS) {
        functions.values().forEach(vm::unref);
        functions.clear();
      }
      StackWriter.pushPlain(vm, code);
      reference = vm.ref();
      functions.put(code, reference);
    }
    vm.pushRef(reference);
    StackWriter.push(vm, arguments.subList(1, arguments.size()));
  }

  /** Where the last call failed, as {@code "file:line: "}. */
  private String site() {
    vm.setTop(0);
    vm.pushEntry("site");
    vm.call(0, 1);
    return LuaStrings.toJava(vm.string(-1));
  }

  private String errorOnTop() {
    return vm.type(-1) == LuaVm.STRING
        ? LuaStrings.toJava(vm.string(-1))
        : "an error with no message";
  }

  private <T> T use(Supplier<T> work) {
    synchronized (this) {
      if (closed || inUse) {
        throw new IllegalStateException(closed ? "Lua has been closed" : "Lua is in use already");
      }
      inUse = true;
    }
    try {
      return work.get();
    } catch (LuaVm.LuaError error) {
      throw new LuaException(errorOnTop(), false, null);
    } finally {
      vm.setTop(0);
      synchronized (this) {
        inUse = false;
        freeIfDue();
      }
    }
  }

  private void freeIfDue() {
    if (closed && !inUse) {
      // The binding forgets a state before it runs its last finalizers.
      vm.pushEntry("disarm");
      vm.call(0, 0);
      vm.close();
    }
  }

  /**
   * Sets the C library's locale. It is the whole process's, so two threads must not set it at once.
   */
  private void setLocale() {
    synchronized (Sandbox.class) {
      if (!isLocaleSet) {
        load("locale");
        vm.call(0, 0);
        isLocaleSet = true;
      }
    }
  }

  /** Lua's {@code host.with_concat_checks(dump)}, which returns the rewritten function. */
  private int withConcatChecks() {
    try {
      vm.load(BytecodeRewriter.withConcatChecks(vm.view(1)), "=a function");
      return 1;
    } catch (LuaVm.LuaError error) {
      return -1;
    } catch (IllegalArgumentException tooComplex) {
      return bridge.raise(tooComplex);
    }
  }

  private void installSandboxed(String file) {
    vm.pushEntry("install");
    load(file);
    vm.call(1, 0);
  }

  private void put(String name, LuaVm.RawFunction body) {
    vm.pushRef(host);
    vm.pushString(name);
    vm.pushFunction(body);
    vm.lua.lua_rawset(vm.thread, -3);
    vm.pop();
  }

  private void load(String file) {
    vm.load(OWN_FILES.computeIfAbsent(dialect + file, key -> compile(file)), "=[orrery]");
  }

  private String compile(String file) {
    vm.load(read(file), "=[orrery]");
    String bytecode = vm.copyOf((ByteBuffer) vm.lua.luaJ_dumptobuffer(vm.thread));
    vm.pop();
    return bytecode;
  }

  private static String read(String file) {
    try (InputStream in = Sandbox.class.getResourceAsStream("/dev/orrery/lua/" + file + ".lua")) {
      return LuaStrings.of(Objects.requireNonNull(in, file).readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
