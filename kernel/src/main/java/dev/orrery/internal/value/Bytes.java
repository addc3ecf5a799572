package dev.orrery.internal.value;

import dev.orrery.internal.base.Hasher;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The stored form of a codec that makes bytes. It copies them on the way in and out. */
public final class Bytes implements SelfHashing {
  private final byte[] content;

  public Bytes(byte[] content) {
    this.content = content.clone();
  }

  public byte[] toArray() {
    return content.clone();
  }

  /** A copy of the first {@code count} bytes, or of all if there are fewer. */
  public byte[] head(int count) {
    return Arrays.copyOf(content, Math.min(count, content.length));
  }

  @Override
  public void addTo(Hasher hasher) {
    hasher.add(content.length);
    for (int start = 0; start < content.length; start += Long.BYTES) {
      long word = 0;
      for (int i = start; i < Math.min(start + Long.BYTES, content.length); i++) {
        word = word << Byte.SIZE | (content[i] & 0xff);
      }
      hasher.add(word);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Bytes bytes && Arrays.equals(content, bytes.content);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(content);
  }

  @Override
  public long weight(long limit) {
    return 1L + content.length / Long.BYTES;
  }
}
