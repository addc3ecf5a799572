package dev.orrery.fuzz;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** A parser to fuzz. */
public interface Target {
  /** Good inputs to start from. */
  List<byte[]> examples();

  /** Says whether the input gave a value. Anything but that, or a clear error, is thrown. */
  boolean accepts(byte[] input);

  /** Its first byte picks one of several sorts of input. */
  static byte[] input(int sort, byte[] content) {
    return ByteBuffer.allocate(1 + content.length).put((byte) sort).put(content).array();
  }

  static int sortOf(byte[] input, int sorts) {
    return input.length == 0 ? 0 : Math.floorMod(input[0], sorts);
  }

  static byte[] contentOf(byte[] input) {
    return Arrays.copyOfRange(input, Math.min(1, input.length), input.length);
  }
}
