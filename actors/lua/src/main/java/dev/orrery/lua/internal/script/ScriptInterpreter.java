package dev.orrery.lua.internal.script;

import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.Outcome;
import dev.orrery.RandomStream;
import dev.orrery.RefusedException;
import dev.orrery.internal.job.WorldInternals.DimensionInternals;
import dev.orrery.lua.LuaValue;
import dev.orrery.lua.internal.library.LuaLibrary;
import dev.orrery.lua.internal.sandbox.CallContext;
import dev.orrery.lua.internal.sandbox.Chunk;
import dev.orrery.lua.internal.sandbox.Dialect;
import dev.orrery.lua.internal.sandbox.Sandbox;
import dev.orrery.lua.internal.value.Literal;
import dev.orrery.lua.internal.value.LuaStrings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/** One Lua state with all the functions that a dimension's script can call. */
final class ScriptInterpreter implements AutoCloseable {
  final Sandbox lua;
  final ScriptContext context;
  final StorageFunctions storage;
  final ScriptLoader loader;
  final ScriptVariables variables;
  final boolean checksSizes;

  /** What to run after a call has run out of memory, before the state is freed. */
  Runnable onOutOfMemory = () -> {};

  private final ScriptDef script;
  private final LuaLibrary library;

  /** The names of the script's functions that the current hook has yet to call. */
  private Iterator<String> remainingHooks = Collections.emptyIterator();

  ScriptInterpreter(ScriptDef script, LuaLibrary library, Dialect dialect, boolean checksSizes) {
    this.checksSizes = checksSizes;
    this.script = script;
    this.library = library;
    context = new ScriptContext(script);
    storage = new StorageFunctions(context);
    loader = new ScriptLoader(script, context, dialect);
    lua = new Sandbox(dialect, library.settings.script(), true, checksSizes);
    variables = new ScriptVariables(script.stateName, lua, library.settings.script(), loader);
    try {
      library.install(lua, loader::launchJobs);
      loader.register(lua);
      new DimensionFunctions(context).register(lua);
      lua.defineTracker("track_hook", () -> context.internals().timeAs(remainingHooks.next()));
      lua.install("script");
      new EntityFunctions(context).register(lua);
      new SpaceFunctions(context).register(lua);
      new JobFunctions(this, library.settings.backlogBytes()).register(lua);
      storage.register(lua);
    } catch (RuntimeException | Error e) {
      lua.close();
      throw e;
    }
  }

  /** Runs the script's own file. */
  void load(Dimension dimension) {
    variables.beforeFile();
    context.enter(dimension);
    try {
      // The file runs at every start, and what it draws must be the same each time.
      RandomStream random = context.internals().timelessRandom(script.stateName);
      run(
          dimension,
          () -> random,
          "load",
          script.chunk,
          EntityFunctions.indexesOf(context.index()));
      context.enter(dimension);
      loader.end();
      variables.afterFile();
    } finally {
      context.leave();
    }
  }

  void runWithNoWorld(String entry, Chunk chunk) {
    Supplier<RandomStream> random = () -> context.dimension().random(CallContext.STREAM);
    lua.run(new CallContext(random, () -> false, null, 0), entry, List.of(chunk));
  }

  /** Calls the script's functions for a hook, and returns the first result. */
  @Nullable Object runHooks(Dimension dimension, String key, @Nullable Object... arguments) {
    if (!loader.hasHook(key)) {
      return null;
    }
    @Nullable Object[] all = new Object[arguments.length + 1];
    all[0] = LuaStrings.toLua(key);
    System.arraycopy(arguments, 0, all, 1, arguments.length);
    boolean onEntity = arguments.length > 0 && arguments[0] instanceof Entity;
    remainingHooks = loader.hookNames(key).iterator();
    List<@Nullable Object> answers = run(dimension, onEntity ? "entity_hook" : "hook", all);
    return answers.isEmpty() ? null : answers.get(0);
  }

  /** Calls the script's function for a request, and gives its answer or throws its refusal. */
  LuaValue answer(Dimension dimension, String key, @Nullable Entity entity, LuaValue data) {
    remainingHooks = loader.hookNames(key).iterator();
    List<@Nullable Object> reply =
        run(dimension, "request", LuaStrings.toLua(key), entity, Literal.read(data));
    if (reply.get(1) instanceof String reason) {
      throw new RefusedException(LuaStrings.toJava(reason));
    }
    return Literal.valueOf(reply.get(0), "the answer");
  }

  /** Calls an entry of the sandbox. An {@link Entity} among the arguments becomes its number. */
  List<@Nullable Object> run(Dimension dimension, String entry, @Nullable Object... arguments) {
    return run(dimension, () -> dimension.random(script.stateName), entry, arguments);
  }

  private List<@Nullable Object> run(
      Dimension dimension,
      Supplier<RandomStream> random,
      String entry,
      @Nullable Object... arguments) {
    DimensionInternals internals = (DimensionInternals) dimension;
    CallContext call =
        new CallContext(random, () -> false, internals.limiter(), internals.ordinal());
    context.enter(dimension);
    variables.touch();
    try {
      List<@Nullable Object> values = Arrays.asList(arguments);
      values.replaceAll(value -> value instanceof Entity entity ? context.numberOf(entity) : value);
      return lua.run(call, entry, values);
    } finally {
      context.leave();
      if (lua.isOutOfMemory() && internals.failsAlone() && variables.fitInHalfTheMemory()) {
        lua.rearm();
      } else if (lua.isOutOfMemory()) {
        onOutOfMemory.run();
        close();
      }
    }
  }

  @Override
  public void close() {
    lua.close();
  }

  /** Forgets an anonymous job's callback, so that saves do not take the job for pending. */
  void dropCallback(double number) {
    if (!lua.isClosed()) {
      variables.touch();
      lua.runUnlimited("drop_callback", number);
    }
  }

  /** Takes an anonymous job's outcome back to Lua. */
  void deliver(Dimension dimension, double number, Outcome<List<@Nullable Object>> outcome) {
    if (lua.isClosed()) {
      library.output.log(Level.WARN, script.chunk + " has lost a job's callback with its globals");
      return;
    }
    List<@Nullable Object> arguments = new ArrayList<>(List.of(number, outcome.succeeded()));
    if (outcome.succeeded()) {
      arguments.addAll(outcome.result());
    } else {
      arguments.add(LuaStrings.toLua(outcome.reason()));
    }
    run(dimension, "deliver", arguments.toArray());
  }
}
