package dev.orrery.lua.internal.luanti;

import java.util.Arrays;
import java.util.PriorityQueue;

/** A canonical prefix code, as in section 3.2.2 of RFC 1951. */
final class HuffmanCode {
  private static final int MAX_BITS = 15;

  /** The bits that each symbol takes, or 0 if it has no code. */
  final int[] lengths;

  /** Each symbol's code, with the bit to write first as its lowest. */
  final int[] codes;

  HuffmanCode(int[] lengths) {
    this.lengths = lengths;
    codes = new int[lengths.length];
    int next = 0;
    for (int bits = 1; bits <= MAX_BITS; bits++, next *= 2) {
      for (int symbol = 0; symbol < lengths.length; symbol++) {
        if (lengths[symbol] == bits) {
          codes[symbol] = Integer.reverse(next++) >>> (Integer.SIZE - bits);
        }
      }
    }
  }

  /** A short code for symbols that occur so often, in which none takes more than that many bits. */
  static HuffmanCode of(int[] counts, int maxBits) {
    int[] weights = counts.clone();
    // A complete code has at least two symbols.
    for (int symbol = 0; Arrays.stream(weights).filter(w -> w > 0).count() < 2; symbol++) {
      weights[symbol]++;
    }
    int[] lengths = depths(weights);
    while (Arrays.stream(lengths).anyMatch(length -> length > maxBits)) {
      // Weights that are more alike make a flatter tree.
      Arrays.setAll(weights, symbol -> (weights[symbol] + 1) / 2);
      lengths = depths(weights);
    }
    return new HuffmanCode(lengths);
  }

  /** The bits that symbols take in all, if they occur so often. */
  long bitsFor(int[] counts) {
    long bits = 0;
    for (int symbol = 0; symbol < counts.length; symbol++) {
      bits += (long) counts[symbol] * lengths[symbol];
    }
    return bits;
  }

  private static int[] depths(int[] weights) {
    // A node's weight above its number, so that no two are equal and the tree is always the same.
    PriorityQueue<Long> nodes = new PriorityQueue<>();
    for (int symbol = 0; symbol < weights.length; symbol++) {
      if (weights[symbol] > 0) {
        nodes.add(((long) weights[symbol] << 32) | symbol);
      }
    }
    int[] parents = new int[2 * weights.length];
    int next = weights.length;
    for (; nodes.size() > 1; next++) {
      long first = nodes.remove();
      long second = nodes.remove();
      parents[(int) first] = next;
      parents[(int) second] = next;
      nodes.add((((first >>> 32) + (second >>> 32)) << 32) | next);
    }
    int[] depths = new int[next];
    for (int node = next - 2; node >= 0; node--) {
      depths[node] = parents[node] == 0 ? 0 : depths[parents[node]] + 1;
    }
    return Arrays.copyOf(depths, weights.length);
  }
}
