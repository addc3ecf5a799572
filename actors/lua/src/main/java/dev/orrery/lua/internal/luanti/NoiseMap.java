package dev.orrery.lua.internal.luanti;

import java.util.function.LongConsumer;

/**
 * Computes noise for a block of cells, one axis after another. A row or a plane of the lattice is
 * interpolated once, and serves all the cells that lie beside it.
 */
final class NoiseMap {
  private final ValueNoise noise;
  private final int octave;
  private final Steps alongX;
  private final Steps alongY;

  /** One axis of a block: {@code count} cells, from {@code skipped} cells after {@code origin}. */
  record Axis(float origin, int skipped, int count) {}

  /** For each cell along an axis, the lattice point before it and the weight of the one after. */
  private static final class Steps {
    final int[] points;
    final float[] weights;

    /** It adds up the steps from the origin as Luanti does, and so has the same rounding. */
    Steps(ValueNoise noise, Axis axis, float spread, float frequency) {
      points = new int[axis.count];
      weights = new float[axis.count];
      float start = axis.origin / spread * frequency;
      int point = (int) Math.floor(start);
      float fraction = start - (float) point;
      for (int i = -axis.skipped; i < axis.count; i++) {
        if (i >= 0) {
          points[i] = point;
          weights[i] = noise.weight(fraction);
        }
        fraction += frequency / spread;
        if (fraction >= 1) {
          fraction -= 1;
          point++;
        }
      }
    }
  }

  private NoiseMap(ValueNoise noise, int octave, float frequency, Axis x, Axis y) {
    this.noise = noise;
    this.octave = octave;
    alongX = new Steps(noise, x, noise.spreadX(), frequency);
    alongY = new Steps(noise, y, noise.spreadY(), frequency);
  }

  /** The values of a block, with x fastest. It charges each octave's work before doing it. */
  static float[] compute(ValueNoise noise, Axis x, Axis y, Axis z, LongConsumer charge) {
    float[] sums = new float[x.count * y.count * z.count];
    float frequency = 1;
    float amplitude = 1;
    for (int octave = 0; octave < noise.octaves() && sums.length > 0; octave++) {
      charge.accept((long) sums.length + x.skipped + y.skipped + z.skipped);
      new NoiseMap(noise, octave, frequency, x, y)
          .addTo(sums, amplitude, new Steps(noise, z, noise.spreadZ(), frequency));
      frequency *= noise.lacunarity();
      amplitude *= noise.persistence();
    }
    for (int i = 0; i < sums.length; i++) {
      sums[i] = sums[i] * noise.scale() + noise.offset();
    }
    return sums;
  }

  private void addTo(float[] sums, float amplitude, Steps alongZ) {
    int point = alongZ.points[0];
    float[] near = plane(point);
    // A flat map lies in one plane of the lattice.
    float[] far = alongZ.points.length == 1 && alongZ.weights[0] == 0 ? near : plane(point + 1);
    for (int z = 0; z < alongZ.points.length; z++) {
      if (alongZ.points[z] != point) {
        point++;
        near = far;
        far = plane(point + 1);
      }
      float weight = alongZ.weights[z];
      int first = z * near.length;
      for (int i = 0; i < near.length; i++) {
        sums[first + i] += amplitude * noise.shaped(ValueNoise.mix(near[i], far[i], weight));
      }
    }
  }

  private float[] plane(int z) {
    int point = alongY.points[0];
    float[] near = row(point, z);
    float[] far = row(point + 1, z);
    float[] plane = new float[near.length * alongY.points.length];
    for (int y = 0; y < alongY.points.length; y++) {
      if (alongY.points[y] != point) {
        point++;
        near = far;
        far = row(point + 1, z);
      }
      for (int x = 0; x < near.length; x++) {
        plane[y * near.length + x] = ValueNoise.mix(near[x], far[x], alongY.weights[y]);
      }
    }
    return plane;
  }

  private float[] row(int y, int z) {
    float[] row = new float[alongX.points.length];
    for (int x = 0; x < row.length; x++) {
      row[x] = noise.alongX(octave, alongX.points[x], y, z, alongX.weights[x]);
    }
    return row;
  }
}
