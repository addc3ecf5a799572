package dev.orrery.internal.job;

import dev.orrery.ValueList;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.value.Bytes;
import dev.orrery.internal.value.ValueHash;
import java.util.List;

/**
 * What one {@link Attachment} held when its dimension was frozen. It is saved, and is in no hash.
 *
 * @param name tells the attachments of one dimension apart
 * @param leftOut the names of what it could not keep, which make the snapshot inexact
 */
public record AttachmentState(String name, Bytes data, ValueList<String> leftOut) {
  /** A hash of some states' data, in any order. It is 0 for no states. */
  public static long hashOf(List<AttachmentState> states) {
    return states.stream()
        .mapToLong(
            state -> {
              Hasher hasher = new Hasher();
              new ValueHash(hasher).add(state.data);
              return hasher.value();
            })
        .sum();
  }

  public static long countLeftOut(List<AttachmentState> states) {
    return states.stream().mapToLong(state -> state.leftOut.size()).sum();
  }
}
