package dev.orrery.persistence.internal.pack;

import dev.orrery.persistence.internal.value.Frame;
import java.nio.ByteBuffer;

/**
 * Where a pack is gathered, from one save to the next. It is off the heap: G1 answers an array of
 * this size with a collection once the heap is half full, and that stops the tick.
 */
public final class PackBuffer {
  static final int FULL_BYTES = 8 << 20;

  private ByteBuffer bytes = ByteBuffer.allocate(0);

  int size() {
    return bytes.position();
  }

  void add(byte[] frame, int length) {
    if (bytes.remaining() < length) {
      int capacity =
          Math.min(4 * (size() + length), FULL_BYTES + Frame.MAX_SIZE + Frame.MAX_OVERHEAD);
      bytes = ByteBuffer.allocateDirect(capacity).put(bytes.flip());
    }
    bytes.put(frame, 0, length);
  }

  /** Empties it. What it held is good until the next frame is added. */
  ByteBuffer take() {
    ByteBuffer held = bytes.duplicate().flip();
    bytes.clear();
    return held;
  }
}
