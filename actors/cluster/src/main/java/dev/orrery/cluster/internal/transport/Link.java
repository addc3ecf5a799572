package dev.orrery.cluster.internal.transport;

import dev.orrery.internal.format.MalformedException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;

/**
 * Carries parcels of any size to one other node and back, once each and in order, in frames that
 * Pekko may drop. Any thread may call it, under its lock, so that a message costs no hand-over to
 * an actor.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>Frames are numbered, and only the next in order is taken. Each says which one its sender
 *       wants next, so an answer is an ack too.
 *   <li>No more than a window of frames is unacknowledged, so Pekko's queue never fills with ours.
 *   <li>Frames are sent again only if they are known to be lost, so a slow line never fills with
 *       copies. If none is acknowledged for a while, a probe is sent after them. Pekko keeps the
 *       order, so whatever has not come before the probe never will.
 * </ul>
 */
final class Link {
  /** Well within the 256 KiB that Pekko allows a frame. */
  static final int PIECE_BYTES = 120 << 10;

  /** A larger parcel takes long enough to read that it is better sent early. */
  private static final int MAX_HELD_BYTES = 8 << 10;

  private static final int WINDOW = 64;
  private static final int HEADER_BYTES = 2 * Long.BYTES;

  // What stands in place of the number of a frame with no data.
  private static final long ACK = -1;
  private static final long PROBE = -2;
  private static final long LACK = -3;

  private static final int LAST_PIECE = 1 << 31;

  /** How many nudges may pass with nothing acknowledged before a probe is sent. */
  private static final int PATIENCE = 5;

  private final Consumer<byte[]> wire;

  private final Queue<Piece> unsent = new ArrayDeque<>();
  private final List<Piece> held = new ArrayList<>(1);
  private final Queue<byte[]> unacknowledged = new ArrayDeque<>();
  private long nextToSend;
  private int silentNudges;

  /** How often frames have been sent again. The answer to a probe from before that is stale. */
  private long resends;

  private List<byte[]> arriving = new ArrayList<>(1);
  private long nextToTake;
  private int acksOwed;

  private long bytesSent;
  private long bytesReceived;

  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Piece(byte[] bytes, boolean isLast) {}

  /** {@code wire} sends a frame, and must not wait. */
  Link(Consumer<byte[]> wire) {
    this.wire = wire;
  }

  /**
   * Sends parcels, in as few frames as may be. No piece may be larger than {@link #PIECE_BYTES}.
   */
  synchronized void send(List<List<byte[]>> parcels) {
    unsent.addAll(held);
    held.clear();
    for (List<byte[]> pieces : parcels) {
      for (int i = 0; i < pieces.size(); i++) {
        unsent.add(new Piece(pieces.get(i), i == pieces.size() - 1));
      }
    }
    fillWindow();
  }

  /** Sends a parcel. A small one waits to share a frame with the next, or else for a nudge. */
  synchronized void sendWithNext(List<byte[]> pieces) {
    if (pieces.size() == 1 && pieces.get(0).length <= MAX_HELD_BYTES) {
      held.add(new Piece(pieces.get(0), true));
    } else {
      send(List.of(pieces));
    }
  }

  /** Takes a frame, and gives the parcels that it completes. */
  synchronized List<List<byte[]>> receive(byte[] bytes) {
    bytesReceived += bytes.length;
    try {
      return take(bytes);
    } catch (BufferUnderflowException e) {
      throw new MalformedException(null, "a frame is cut short", e);
    }
  }

  private List<List<byte[]>> take(byte[] bytes) {
    ByteBuffer frame = ByteBuffer.wrap(bytes);
    acknowledge(frame.getLong());
    long number = frame.getLong();
    List<List<byte[]>> parcels = new ArrayList<>(1);
    if (number == nextToTake) {
      nextToTake++;
      while (frame.hasRemaining()) {
        int header = frame.getInt();
        int start = frame.position();
        int length = header & ~LAST_PIECE;
        if (length > frame.remaining()) {
          throw new MalformedException("a piece runs past the end of its frame");
        }
        frame.position(start + length);
        arriving.add(Arrays.copyOfRange(bytes, start, frame.position()));
        if (header < 0) {
          parcels.add(arriving);
          arriving = new ArrayList<>(1);
        }
      }
    }
    if (number == PROBE) {
      long itsResends = frame.getLong();
      signal(frame.getLong() > nextToTake ? LACK : ACK, itsResends);
    } else if (number == LACK && frame.getLong() == resends) {
      resends++;
      unacknowledged.forEach(this::put);
    }
    acksOwed += number < 0 ? 0 : 1;
    fillWindow();
    if (acksOwed >= WINDOW / 4) {
      signal(ACK, 0);
    }
    return parcels;
  }

  /**
   * Is called now and then, to send the acks that no answer has carried, and to look for what was
   * lost.
   */
  synchronized void nudge() {
    send(List.of());
    if (!unacknowledged.isEmpty() && ++silentNudges > PATIENCE) {
      silentNudges = 0;
      signal(PROBE, resends);
    }
    if (acksOwed > 0) {
      signal(ACK, 0);
    }
  }

  synchronized long bytesSent() {
    return bytesSent;
  }

  synchronized long bytesReceived() {
    return bytesReceived;
  }

  private void acknowledge(long wanted) {
    if (wanted > nextToSend) {
      throw new MalformedException(
          "a frame acknowledges " + wanted + " of the " + nextToSend + " that were sent");
    }
    while (nextToSend - unacknowledged.size() < wanted) {
      unacknowledged.remove();
      silentNudges = 0;
    }
  }

  private void fillWindow() {
    while (!unsent.isEmpty() && unacknowledged.size() < WINDOW) {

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

  private void signal(long sort, long resendsOfProbe) {
    acksOwed = 0;
    byte[] bytes = new byte[HEADER_BYTES + 2 * Long.BYTES];
    ByteBuffer.wrap(bytes)
        .putLong(nextToTake)
        .putLong(sort)
        .putLong(resendsOfProbe)
        .putLong(nextToSend);
    put(bytes);
  }

  private void put(byte[] frame) {
    bytesSent += frame.length;
    wire.accept(frame);
  }
}
