package dev.orrery.lua.internal.luanti;

/**
 * Fractal value noise: a sum of octaves, each of which interpolates between hashed values at the
 * whole coordinates. Two-dimensional noise is the plane z = 0.
 *
 * <p>It gives Luanti's values, so it computes in floats, and the order of operations matters.
 */
record ValueNoise(
    float offset,
    float scale,
    float spreadX,
    float spreadY,
    float spreadZ,
    int seed,
    int octaves,
    float persistence,
    float lacunarity,
    boolean isEased,
    boolean isAbsolute) {

  float at(float x, float y, float z, boolean is3d) {
    float sum = 0;
    float frequency = 1;
    float amplitude = 1;
    for (int octave = 0; octave < octaves; octave++) {
      float u = x / spreadX * frequency;
      float v = y / spreadY * frequency;
      float w = z / spreadZ * frequency;
      float value = planeAt(octave, u, v, cellOf(w));
      if (is3d) {
        value = mix(value, planeAt(octave, u, v, cellOf(w) + 1), weight(w - (float) cellOf(w)));
      }
      sum += amplitude * shaped(value);
      frequency *= lacunarity;
      amplitude *= persistence;
    }
    return offset + sum * scale;
  }

  /** The frequency of the finest octave. */
  float topFrequency() {
    float frequency = 1;
    for (int octave = 1; octave < octaves; octave++) {
      frequency *= Math.max(lacunarity, 1);
    }
    return frequency;
  }

  /** An octave's value between the lattice point (x, y, z) and the next along x. */
  float alongX(int octave, int x, int y, int z, float weight) {
    int key = 1619 * x + 31337 * y + 52591 * z + 1013 * (seed + octave);
    return mix(hash(key), hash(key + 1619), weight);
  }

  /** The weight of a cell's far side, at that fraction of the way across it. */
  float weight(float t) {
    return isEased ? t * t * t * (t * (6 * t - 15) + 10) : t;
  }

  float shaped(float value) {
    return isAbsolute ? Math.abs(value) : value;
  }

  static float mix(float near, float far, float weight) {
    return near + (far - near) * weight;
  }

  private float planeAt(int octave, float u, float v, int z) {
    int x = cellOf(u);
    int y = cellOf(v);
    float across = weight(u - (float) x);
    return mix(
        alongX(octave, x, y, z, across),
        alongX(octave, x, y + 1, z, across),
        weight(v - (float) y));
  }

  /** A negative whole number is the far side of the cell before it, as in Luanti. */
  private static int cellOf(float coordinate) {
    return (int) coordinate - (coordinate < 0 ? 1 : 0);
  }

  /** A value from -1 to 1. */
  private static float hash(int key) {
    int bits = key & Integer.MAX_VALUE;
    bits ^= bits >> 13;
    bits = (bits * (bits * bits * 60493 + 19990303) + 1376312589) & Integer.MAX_VALUE;
    return 1 - (float) bits * 0x1p-30f;
  }
}
