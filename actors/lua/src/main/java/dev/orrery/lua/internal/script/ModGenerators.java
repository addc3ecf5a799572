package dev.orrery.lua.internal.script;

import dev.orrery.Box;
import dev.orrery.Dimension;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.job.LimitLog;
import dev.orrery.internal.job.WorldInternals;
import dev.orrery.lua.LuaException;
import dev.orrery.lua.internal.job.JobOwner;
import dev.orrery.lua.internal.job.LuaService;
import dev.orrery.lua.internal.job.ReusableSandbox;
import dev.orrery.lua.internal.sandbox.CallContext;
import dev.orrery.lua.internal.sandbox.Sandbox;
import dev.orrery.lua.internal.value.CompiledFunction;
import dev.orrery.lua.internal.value.JavaToLua;
import dev.orrery.lua.internal.value.LuaTable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs mods' {@code generate} functions for one world. Each runs like a job, with nothing left from
 * any other, so the land cannot depend on the order of the zones or on the thread.
 *
 * <p>It has a lock because zones are generated on all threads. There is one Lua state for each call
 * that has been under way at the same time.
 */
final class ModGenerators implements LuaService.Part {
  /** Leaves 31 bits of the seed, which Lua's numbers and Luanti's seeds both hold. */
  private static final int SEED_SHIFT = 33;

  private final LuaService service;
  private final List<Generator> all = new ArrayList<>();
  private final Deque<Generator> idle = new ArrayDeque<>();

  /** The errors of the generators that ran out of time in the last tick in which any did. */
  private final Map<JobOwner, String> timeouts = new HashMap<>();

  private long timeoutTick;
  private boolean closed;

  ModGenerators(LuaService service) {
    this.service = service;
  }

  /** Calls the mod's function, if it declares one. */
  void run(ScriptDef mod, Dimension dimension, Box zone, long seed) {
    CompiledFunction code = mod.declaration(service.library.settings.dialect()).generate();
    if (code == null) {
      return;
    }
    WorldInternals internals = (WorldInternals) dimension;
    // The journal knows a call that a limit has stopped by its zone, since zones have no order.
    long call =
        new Hasher().add(mod.mod).add(zone.minX()).add(zone.minY()).value() | Long.MIN_VALUE;
    JobOwner owner = mod.ownerIn(internals.ordinal());
    LimitLog limiter = internals.limiter();
    String earlier = limiter.isReplaying() ? null : timeoutIn(dimension.tick(), owner);
    if (earlier != null) {
      // Each zone would hold the tick up for as long again. Step 1 is before any change.
      limiter.aborted(owner.ordinal(), call, 1, earlier);
      throw new LuaException(earlier, true, null);
    }
    CallContext context =
        new CallContext(
            () -> dimension.random(mod.stateName), () -> false, limiter, owner.ordinal(), call);
    List<@Nullable Object> arguments =
        Arrays.asList(JavaToLua.convert(zone, "the zone"), (double) (seed >>> SEED_SHIFT));
    Generator generator = take();
    generator.current = dimension;
    long startNanos = System.nanoTime();
    try {
      if (generator.sandbox.run(context, List.of(mod.folder), code, arguments, false).stream()
          .anyMatch(LuaTable.class::isInstance)) {
        throw new LuaException(
            mod.chunk + ": generate has returned a table, which is lost; use dim.set_region",
            false,
            null);
      }
    } catch (LuaException e) {
      // The limit of instructions must stop each zone at its own point, to be deterministic.
      if (e.isTimeout()
          && System.nanoTime() - startNanos
              >= service.library.settings.script().timeout().toNanos()) {
        noteTimeout(dimension.tick(), owner, String.valueOf(e.getMessage()));
      }
      throw e;
    } finally {
      generator.current = null;
      giveBack(generator);
    }
  }

  private synchronized @Nullable String timeoutIn(long tick, JobOwner owner) {
    return tick == timeoutTick ? timeouts.get(owner) : null;
  }

  private synchronized void noteTimeout(long tick, JobOwner owner, String message) {
    if (tick != timeoutTick) {
      timeouts.clear();
      timeoutTick = tick;
    }
    timeouts.putIfAbsent(owner, message);
  }

  @Override
  public synchronized void close() {
    closed = true;
    all.forEach(generator -> generator.sandbox.close());
  }

  private synchronized Generator take() {
    if (closed) {
      throw new IllegalStateException("the simulation is closed");
    }
    if (idle.isEmpty()) {
      idle.push(new Generator(service));
      all.add(idle.getFirst());
    }
    return idle.pop();
  }

  private synchronized void giveBack(Generator generator) {
    idle.push(generator);
  }

  /** A Lua state whose {@code dim} reaches the zone that it is filling. */
  private static final class Generator {
    final ReusableSandbox sandbox;
    @Nullable Dimension current;

    Generator(LuaService service) {
      sandbox =
          new ReusableSandbox(
              service.library, service.library.settings.script(), service.preloads, this::register);
    }

    private void register(Sandbox lua) {
      lua.register("dim.name", call -> call.pushText(dimension().name()));
      new LayerFunctions(this::dimension).register(lua);
    }

    private Dimension dimension() {
      if (current == null) {
        throw new IllegalStateException("a preloaded file cannot use dim");
      }
      return current;
    }
  }
}
