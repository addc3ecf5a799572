package dev.orrery.persistence.internal.value;

import java.util.List;

/** Bytes that are kept in frames of their own, so that they can be read and shared alone. */
public record Blob(List<Frame> frames) {
  /** How many bytes it holds. */
  public long size() {
    return frames.stream().mapToLong(Frame::size).sum();
  }
}
