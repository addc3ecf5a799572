package dev.orrery.internal.layer;

/** Ways for cells to fade. There is a loop for each type, since models run these in every tick. */
public final class Decay {
  /** From this amount on, every byte goes to 0. */
  private static final int WHOLE_BYTE = -Byte.MIN_VALUE;

  /** By amount, what each byte becomes. Looking that up takes half as long as working it out. */
  private static final byte[][] BYTES = new byte[WHOLE_BYTE + 1][1 << Byte.SIZE];

  static {
    for (int amount = 0; amount <= WHOLE_BYTE; amount++) {
      for (int value = Byte.MIN_VALUE; value <= Byte.MAX_VALUE; value++) {
        BYTES[amount][value & 0xff] = (byte) towardZero(value, amount);
      }
    }
  }

  private Decay() {}

  /** For whole numbers: each moves toward 0 by the amount, which is at least 1, and stops there. */
  public static LayerCells.RowChange byAmount(int amount) {
    return (cells, start, end) -> {
      if (cells instanceof byte[] bytes) {
        byte[] decayed = BYTES[Math.min(amount, WHOLE_BYTE)];
        for (int i = start; i < end; i++) {
          bytes[i] = decayed[bytes[i] & 0xff];
        }
      } else if (cells instanceof short[] shorts) {
        for (int i = start; i < end; i++) {
          shorts[i] = (short) towardZero(shorts[i], amount);
        }
      } else {
        int[] ints = (int[]) cells;
        for (int i = start; i < end; i++) {
          // This is towardZero with no comparison, which JDK 17 can vectorise. The least int wraps
          // and back.
          int sign = ints[i] >> (Integer.SIZE - 1);
          int left = (ints[i] ^ sign) - sign - amount;
          ints[i] = ((left & ~(left >> (Integer.SIZE - 1))) ^ sign) - sign;
        }
      }
    };
  }

  /** For real numbers: each loses that share. */
  public static LayerCells.RowChange byShare(double share) {
    double kept = 1 - share;
    return (cells, start, end) -> {
      if (cells instanceof float[] floats) {
        for (int i = start; i < end; i++) {
          floats[i] = (float) zeroBelow(Float.MIN_NORMAL, floats[i] * kept);
        }
      } else {
        double[] doubles = (double[]) cells;
        for (int i = start; i < end; i++) {
          doubles[i] = zeroBelow(Double.MIN_NORMAL, doubles[i] * kept);
        }
      }
    };
  }

  private static int towardZero(int value, int amount) {
    return value - Math.max(-amount, Math.min(amount, value));
  }

  /** Rounding would hold a cell for ever just short of 0, or at -0.0, and neither is blank. */
  private static double zeroBelow(double least, double value) {
    return Math.abs(value) < least ? 0 : value;
  }
}
