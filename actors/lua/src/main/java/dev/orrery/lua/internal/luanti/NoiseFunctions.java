package dev.orrery.lua.internal.luanti;

import dev.orrery.lua.internal.luanti.NoiseMap.Axis;
import dev.orrery.lua.internal.sandbox.HostCall;
import dev.orrery.lua.internal.value.LuaNumbers;
import dev.orrery.lua.internal.value.LuaTable;

/**
 * The host functions of {@code noise.lua}. The arguments of each start with the noise's parameters,
 * and then whether it is to have three dimensions.
 */
final class NoiseFunctions {
  private static final int MAX_OCTAVES = 256;
  private static final int MAX_SIDE = 65_536;
  private static final int MAX_CELLS = 1 << 27;
  private static final int IS_3D = 12;

  private NoiseFunctions() {}

  /** Throws for bad parameters, and for those that a map cannot have, if its three sizes follow. */
  static void check(HostCall call) {
    ValueNoise noise = noiseOf(call);
    if (call.count() > IS_3D) {
      checkMap(
          call,
          noise,
          side(call, IS_3D + 1, 1),
          side(call, IS_3D + 2, 1),
          side(call, IS_3D + 3, 1));
    }
  }

  /** Takes x, y and z, and gives the value there. */
  static void at(HostCall call) {
    boolean is3d = call.isTrue(IS_3D);
    float x = finite(call, IS_3D + 1, "pos.x");
    float y = finite(call, IS_3D + 2, "pos.y");
    float z = is3d ? finite(call, IS_3D + 3, "pos.z") : 0;
    call.push((double) noiseOf(call).at(x, y, z, is3d));
  }

  /**
   * Takes the parts of an {@link Axis} for x, y and z, whether to nest the lists, and a table to
   * fill or nil. It gives the values, unless it has filled a table.
   */
  static void map(HostCall call) {
    ValueNoise noise = noiseOf(call);
    Axis x = axis(call, IS_3D + 1, "pos.x");
    Axis y = axis(call, IS_3D + 4, "pos.y");
    Axis z = axis(call, IS_3D + 7, "pos.z");
    checkMap(call, noise, x.count(), y.count(), z.count());
    float[] values = NoiseMap.compute(noise, x, y, z, call::charge);
    if (!call.isNil(IS_3D + 11)) {
      call.fillList(IS_3D + 11, "the buffer", values);
    } else if (!call.isTrue(IS_3D + 10)) {
      call.pushLists(values, values.length);
    } else if (call.isTrue(IS_3D)) {
      call.pushLists(values, z.count(), y.count(), x.count());
    } else {
      call.pushLists(values, y.count(), x.count());
    }
  }

  private static void checkMap(HostCall call, ValueNoise noise, long x, long y, long z) {
    long most = Math.min(call.limits().dataBytes() / LuaTable.VALUE_BYTES, MAX_CELLS);
    if (x * y * z > most) {
      throw new IllegalArgumentException(
          "a noise map of %s x %s x %s is too large: the limit is %s values (orrery.lua.data-limit)"
              .formatted(x, y, z, most));
    }
    float spread = Math.min(noise.spreadX(), noise.spreadY());
    if (noise.topFrequency() > (call.isTrue(IS_3D) ? Math.min(spread, noise.spreadZ()) : spread)) {
      throw new IllegalArgumentException(
          "the noise has too many octaves for a map: the spread of its finest one is below 1");
    }
  }

  private static ValueNoise noiseOf(HostCall call) {
    double octaves = call.number(7, "the noise's octaves");
    if (!(octaves >= 1 && octaves <= MAX_OCTAVES)) {
      throw new IllegalArgumentException(
          "a noise has 1 to %s octaves, not %s".formatted(MAX_OCTAVES, LuaNumbers.exact(octaves)));
    }
    return new ValueNoise(
        finite(call, 1, "the noise's offset"),
        finite(call, 2, "the noise's scale"),
        positive(call, 3, "the noise's spread.x"),
        positive(call, 4, "the noise's spread.y"),
        positive(call, 5, "the noise's spread.z"),
        (int) PcgRandom.bitsOf(call, 6, "the noise's seed"),
        (int) octaves,
        finite(call, 8, "the noise's persistence"),
        positive(call, 9, "the noise's lacunarity"),
        call.isTrue(10),
        call.isTrue(11));
  }

  private static Axis axis(HostCall call, int first, String origin) {
    return new Axis(
        finite(call, first, origin), side(call, first + 1, 0), side(call, first + 2, 0));
  }

  private static int side(HostCall call, int index, int least) {
    long cells = call.whole(index, "the size of a noise map");
    if (cells < least || cells > MAX_SIDE) {
      throw new IllegalArgumentException(
          "each side of a noise map has 1 to %s cells, not %s".formatted(MAX_SIDE, cells));
    }
    return (int) cells;
  }

  private static float positive(HostCall call, int index, String what) {
    float number = finite(call, index, what);
    if (number <= 0) {
      throw new IllegalArgumentException(what + " must be above 0");
    }
    return number;
  }

  private static float finite(HostCall call, int index, String what) {
    float number = (float) call.number(index, what);
    if (!Float.isFinite(number)) {
      throw new IllegalArgumentException(what + " must be finite, and fit in a float");
    }
    return number;
  }
}
