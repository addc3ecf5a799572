package dev.orrery.internal.checksum;

import dev.orrery.internal.digest.Scope;
import dev.orrery.internal.digest.ValueDigest;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** The checksum of an event, or of a command's answer. Any thread may call it. */
public final class ValueChecksum {
  /**
   * A scope takes too long to make for each value. The map is locked because all simulations share
   * it, and the JDK has no concurrent map with weak keys.
   */
  private static final Map<Coverage, Scope> SCOPES =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** The last entry that was used, which spares most calls the lock and the hashing of a key. */
  private static volatile @Nullable Known last;

  private record Known(WeakReference<Coverage> coverage, Scope scope) {}

  private ValueChecksum() {}

  /**
   * The checksum of any object, which is the same in every run and on every JVM. It never throws.
   *
   * <p>Values, outcomes, boxed types, arrays, optionals, collections and maps count by their
   * content. Only lists, deques and arrays have an order. Any other object counts as a constant. So
   * does the whole if it cannot be read, has a cycle, is more than {@value ValueDigest#MAX_DEPTH}
   * deep, or has more than {@value ValueDigest#MAX_PARTS} parts.
   */
  public static long of(@Nullable Object value, Coverage coverage) {
    return new ValueDigest(scopeOf(coverage)).ofBounded(value);
  }

  @SuppressWarnings("ReferenceEquality") // A coverage that is only equal is found in the map.
  private static Scope scopeOf(Coverage coverage) {
    Known known = last;
    if (known == null || known.coverage.get() != coverage) {
      Scope scope = SCOPES.computeIfAbsent(coverage, key -> new Scope(key.names()));
      known = new Known(new WeakReference<>(coverage), scope);
      last = known;
    }
    return known.scope;
  }
}
