package dev.orrery.lua.internal.script;

import dev.orrery.internal.job.Extension.Attachment;
import dev.orrery.lua.internal.sandbox.HostCall;
import dev.orrery.lua.internal.sandbox.LuaLimits;
import dev.orrery.lua.internal.sandbox.Sandbox;
import dev.orrery.lua.internal.value.Literal;
import dev.orrery.lua.internal.value.LuaStrings;
import dev.orrery.lua.internal.value.LuaTable;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Saves and restores the globals and locals of one Lua state, through {@code persist.lua}.
 *
 * <p>They are saved as a difference. What the file made is recorded once, and a snapshot compares
 * the state with that record, so a tick does no work for it. The file's tables and functions are
 * named by the path to them, and no code is saved.
 *
 * <p>A <i>rehearsal</i> is a run of a start or stop hook that must leave the variables as they
 * were.
 */
final class ScriptVariables {
  private static final List<String> FILES =
      List.of("variables", "places", "capture", "reorder", "restore", "persist");

  /** The most reasons listed for variables that were left out, or not restored. */
  private static final int MAX_REASONS = 100;

  private static final int KIB = 1024;

  private final String stateName;
  private final Sandbox lua;
  private final LuaLimits limits;
  private final ScriptLoader loader;
  private boolean loaded;
  private boolean touched;
  private boolean awaitsStart;

  ScriptVariables(String stateName, Sandbox lua, LuaLimits limits, ScriptLoader loader) {
    this.stateName = stateName;
    this.lua = lua;
    this.loader = loader;
    this.limits = limits;
  }

  void beforeFile() {
    lua.define("table_for", ScriptVariables::tableFor);
    FILES.forEach(lua::install);
    lua.runUnlimited("before_file");
  }

  void afterFile() {
    lua.runUnlimited("after_file");
    exemptRecords();
    loaded = true;
  }

  /** Notes that script code is about to run, and may change the variables. */
  void touch() {
    touched = true;
  }

  /** Whether the variables may differ from the last capture. */
  boolean isTouched() {
    return loaded && touched;
  }

  /** Whether a restore waits for {@link #aroundStart}. */
  boolean awaitsStart() {
    return awaitsStart;
  }

  /** How the variables differ from what the file left, or null if a restore need not know. */
  Attachment.@Nullable State capture() {
    List<@Nullable Object> results = lua.runUnlimited("capture", (double) limits.dataBytes());
    touched = false;
    LuaTable variables = (LuaTable) Objects.requireNonNull(results.get(0));
    List<String> reasons = reasonsIn(results.get(1));
    if (variables.array.isEmpty() && reasons.isEmpty() && !loader.hasHook("on_start")) {
      return null;
    }
    LuaTable state = new LuaTable().put("script", loader.digest()).put("variables", variables);
    try {
      return stateOf(Literal.write(state, "the state"), reasons);
    } catch (IllegalArgumentException tooLong) {
      return lost("its variables are too long as text: " + tooLong.getMessage());
    }
  }

  /** Whether the variables take at most half of the script's memory limit. */
  boolean fitInHalfTheMemory() {
    return 2 * bytesOf("kib_alive") <= limits.memoryBytes();
  }

  /** Captures a state that has run out of memory, unless its variables are what took it. */
  Attachment.@Nullable State captureAfterOutOfMemory() {
    return fitInHalfTheMemory()
        ? capture()
        : lost("its variables were dropped for taking too much memory (orrery.lua.script.memory)");
  }

  void restore(Attachment.State saved) {
    Object state = Literal.read(new String(saved.bytes(), StandardCharsets.UTF_8));
    if (state instanceof LuaTable parts && parts.get("variables") instanceof LuaTable variables) {
      lua.runUnlimited("restore", variables, loader.digest().equals(parts.get("script")));
      awaitsStart = true;
    }
  }

  /**
   * Runs the start hooks, and then describes each saved variable that this script no longer has.
   */
  void aroundStart(boolean isRehearsal, Runnable hooks, Consumer<List<String>> skipped) {
    awaitsStart = false;
    lua.runUnlimited("begin_start", isRehearsal);
    try {
      hooks.run();
    } finally {
      if (!lua.isClosed()) {
        skipped.accept(reasonsIn(lua.runUnlimited("end_start", isRehearsal).get(0)));
        exemptRecords();
      }
    }
  }

  void aroundStop(boolean isRehearsal, Runnable hooks) {
    lua.runUnlimited("begin_stop");
    try {
      hooks.run();
    } finally {
      if (!lua.isClosed()) {
        lua.runUnlimited("end_stop", isRehearsal);
      }
    }
  }

  private void exemptRecords() {
    lua.exempt(bytesOf("records_kib"));
  }

  private long bytesOf(String entry) {
    return (long) (KIB * (Double) Objects.requireNonNull(lua.runUnlimited(entry).get(0)));
  }

  private Attachment.State lost(String reason) {
    return stateOf("nil", List.of(reason));
  }

  private Attachment.State stateOf(String literal, List<String> reasons) {
    return Attachment.State.of(stateName, literal.getBytes(StandardCharsets.UTF_8), reasons);
  }

  private static List<String> reasonsIn(@Nullable Object list) {
    List<Object> all = ((LuaTable) Objects.requireNonNull(list)).array;
    Stream<String> first =
        all.stream().map(reason -> LuaStrings.toJava((String) reason)).sorted().limit(MAX_REASONS);
    return all.size() <= MAX_REASONS
        ? first.toList()
        : Stream.concat(first, Stream.of("and " + (all.size() - MAX_REASONS) + " more")).toList();
  }

  /**
   * Lua's {@code host.table_for(length_or_keys)}. It returns an empty table of the right size.
   * Given keys in the order of {@code pairs}, it also returns the order in which to insert them, or
   * returns nothing if no order works.
   */
  private static void tableFor(HostCall call) {
    if (!(call.value(1, "the keys") instanceof LuaTable keys)) {
      call.pushTable(TableLayout.powerOfTwoFor(call.integer(1, "the length")), 0);
      return;
    }
    TableLayout layout = TableLayout.of(keys.array);
    if (layout != null) {
      call.pushTable(layout.items(), layout.slots());
      LuaTable insertionOrder = new LuaTable();
      layout.insertionOrder().forEach(index -> insertionOrder.array.add(index + 1.0));
      call.push(insertionOrder);
    }
  }
}
