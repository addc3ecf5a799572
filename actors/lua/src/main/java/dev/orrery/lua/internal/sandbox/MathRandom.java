package dev.orrery.lua.internal.sandbox;

import dev.orrery.RandomStream;
import dev.orrery.internal.base.Hasher;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Supplies {@code math.random} with numbers, in batches, since a call into Java costs more than a
 * draw.
 */
final class MathRandom {
  private static final int MAX_BATCH = 256;

  private @Nullable CallContext context;
  private @Nullable RandomStream stream;
  private boolean seeded;
  private long seed;
  private int batch;

  /** Resets the batch and the seed, so that a call's draws depend on no earlier call. */
  void begin(CallContext next) {
    context = next;
    stream = null;
    seeded = false;
    batch = 1;
  }

  /** Lua's {@code host.draw(list)}, which fills the list and returns the count. */
  void draw(HostCall call) {
    LuaVm vm = call.vm;
    for (int i = batch; i > 0; i--) {
      vm.lua.lua_pushnumber(vm.thread, next());
      vm.lua.lua_rawseti(vm.thread, 1, i);
    }
    call.pushNumber(batch);
    batch = Math.min(4 * batch, MAX_BATCH);
  }

  void seed(HostCall call) {
    seed = new Hasher().addReal(call.number(1, "the seed")).value();
    seeded = true;
  }

  private double next() {
    if (seeded) {
      seed += Hasher.GOLDEN_GAMMA;
      return (Hasher.mix(seed) >>> 11) * 0x1.0p-53;
    }
    if (stream == null) {
      stream = Objects.requireNonNull(context).random().get();
    }
    return stream.nextDouble();
  }
}
