package dev.orrery.cluster.internal.net;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * Carries parcels of any size to one other node and back, once each and in order, in frames that
 * Pekko may drop. Any thread may call it.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>Frames are numbered, and only the next in order is taken. Each says which one its sender
 *       wants next, so an answer is an ack too.
 *   <li>No more than a window of frames is unacknowledged, so Pekko's queue never fills with ours.
 *       If none is acknowledged for a while, all are sent again.
 * </ul>
 */
final class Link {
  /** Well within the 256 KiB that Pekko allows a frame. */
  static final int PIECE_BYTES = 120 << 10;

  private static final int WINDOW = 64;
  private static final int HEADER_BYTES = 2 * Long.BYTES;
  private static final long NO_DATA = -1;
  private static final int LAST_PIECE = 1 << 31;
  private static final long FIRST_PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
  private static final long MOST_PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(4);

  private final Consumer<byte[]> wire;
  private final LongSupplier clock;

  private final Queue<Piece> unsent = new ArrayDeque<>();
  private final Queue<byte[]> unacknowledged = new ArrayDeque<>();
  private long nextToSend;
  private long heardNanos;
  private long patienceNanos = FIRST_PATIENCE_NANOS;

  private List<byte[]> arriving = new ArrayList<>(1);
  private long nextToTake;
  private int acksOwed;

  private long bytesSent;
  private long bytesReceived;

  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Piece(byte[] bytes, boolean isLast) {}

  /** {@code wire} sends a frame, and must not wait. */
  Link(Consumer<byte[]> wire, LongSupplier clock) {
    this.wire = wire;
    this.clock = clock;
  }

  /**
   * Sends parcels, in as few frames as may be. No piece may be larger than {@link #PIECE_BYTES}.
   */
  synchronized void send(List<List<byte[]>> parcels) {
    for (List<byte[]> pieces : parcels) {
      for (int i = 0; i < pieces.size(); i++) {
        unsent.add(new Piece(pieces.get(i), i == pieces.size() - 1));
      }
    }
    fillWindow();
  }

  /** Takes a frame, and gives the parcels that it completes. */
  synchronized List<List<byte[]>> receive(byte[] bytes) {
    bytesReceived += bytes.length;
    ByteBuffer frame = ByteBuffer.wrap(bytes);
    acknowledge(frame.getLong());
    long number = frame.getLong();
    List<List<byte[]>> parcels = new ArrayList<>(1);
    if (number == nextToTake) {
      nextToTake++;
      while (frame.hasRemaining()) {
        int header = frame.getInt();
        int start = frame.position();
        frame.position(start + (header & ~LAST_PIECE));
        arriving.add(Arrays.copyOfRange(bytes, start, frame.position()));
        if (header < 0) {
          parcels.add(arriving);
          arriving = new ArrayList<>(1);
        }
      }
    }
    acksOwed += number == NO_DATA ? 0 : 1;
    fillWindow();
    if (acksOwed >= WINDOW / 4) {
      sendAck();
    }
    return parcels;
  }

  /** Is called now and then, to send the acks that no answer has carried, and what was lost. */
  synchronized void nudge() {
    if (!unacknowledged.isEmpty() && clock.getAsLong() - heardNanos > patienceNanos) {
      heardNanos = clock.getAsLong();
      patienceNanos = Math.min(2 * patienceNanos, MOST_PATIENCE_NANOS);
      unacknowledged.forEach(this::put);
    }
    if (acksOwed > 0) {
      sendAck();
    }
  }

  synchronized long bytesSent() {
    return bytesSent;
  }

  synchronized long bytesReceived() {
    return bytesReceived;
  }

  private void acknowledge(long wanted) {
    while (nextToSend - unacknowledged.size() < wanted) {
      unacknowledged.remove();
      heardNanos = clock.getAsLong();
      patienceNanos = FIRST_PATIENCE_NANOS;
    }
  }

  private void fillWindow() {
    while (!unsent.isEmpty() && unacknowledged.size() < WINDOW) {
      if (unacknowledged.isEmpty()) {
        heardNanos = clock.getAsLong();
      }
      byte[] frame = nextFrame();
      unacknowledged.add(frame);
      acksOwed = 0;
      put(frame);
    }
  }

  private byte[] nextFrame() {
    List<Piece> pieces = new ArrayList<>(2);
    int size = 0;
    do {
      size += Integer.BYTES + unsent.element().bytes.length;
      pieces.add(unsent.remove());
    } while (!unsent.isEmpty() && size + unsent.element().bytes.length <= PIECE_BYTES);
    byte[] bytes = new byte[HEADER_BYTES + size];
    ByteBuffer frame = ByteBuffer.wrap(bytes).putLong(nextToTake).putLong(nextToSend++);
    pieces.forEach(
        piece ->
            frame.putInt(piece.bytes.length | (piece.isLast ? LAST_PIECE : 0)).put(piece.bytes));
    return bytes;
  }

  private void sendAck() {
    acksOwed = 0;
    byte[] bytes = new byte[HEADER_BYTES];
    ByteBuffer.wrap(bytes).putLong(nextToTake).putLong(NO_DATA);
    put(bytes);
  }

  private void put(byte[] frame) {
    bytesSent += frame.length;
    wire.accept(frame);
  }
}
