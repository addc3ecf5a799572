package dev.orrery.lua.internal.library;

import dev.orrery.lua.internal.value.LuaTable;
import dev.orrery.lua.internal.value.ValuePath;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The store behind {@code core.ipc_get}, {@code ipc_set}, {@code ipc_cas} and {@code ipc_poll}. It
 * is local to one JVM, and no part of a world, a save or a hash.
 *
 * <p>Keys are Lua strings, and values are never changed once stored. A write that does not fit
 * throws {@link IllegalArgumentException}, and changes nothing. The store has a lock because
 * scripts and jobs on any thread call it and wait for it in the middle of a Lua function.
 */
public final class IpcStore {
  private static final String VECTOR = "__builtin:vector";

  private final int maxKeys;
  private final long maxBytes;

  /** Read without the lock, and written only with it. */
  private final Map<String, Entry> entries = new ConcurrentHashMap<>();

  private long usedBytes;

  private record Entry(Object value, long bytes) {}

  /** Creates an empty store. {@code maxBytes} counts keys as well as values. */
  public IpcStore(int maxKeys, long maxBytes) {
    this.maxKeys = maxKeys;
    this.maxBytes = maxBytes;
  }

  /** The value of a key, or null. */
  public @Nullable Object get(String key) {
    Entry entry = entries.get(key);
    return entry == null ? null : entry.value;
  }

  /**
   * Sets a key, or removes it if the value is null.
   *
   * @param bytes the size of the value
   */
  public synchronized void set(String key, @Nullable Object value, long bytes) {
    Entry old = entries.get(key);
    long others = usedBytes - (old == null ? 0 : key.length() + old.bytes);
    if (value == null) {
      entries.remove(key);
      usedBytes = others;
      return;
    }
    if (old == null && entries.size() >= maxKeys) {
      throw full(key, "it holds at most " + maxKeys + " keys");
    }
    if (bytes > maxBytes - others - key.length()) {
      throw full(
          key,
          "the value has %s bytes, and other keys take %s of at most %s"
              .formatted(bytes, others, maxBytes));
    }
    entries.put(key, new Entry(value, bytes));
    usedBytes = others + key.length() + bytes;
    if (old == null) {
      notifyAll();
    }
  }

  /**
   * Sets a key if its value equals the expected one, and says whether it did. Equal means Lua's
   * {@code ==} on a fresh copy: no table or function equals another, but two vectors can.
   */
  public synchronized boolean cas(
      String key, @Nullable Object expected, @Nullable Object value, long bytes) {
    Object current = get(key);
    boolean equal = isSameScalar(current, expected) || isSameVector(current, expected);
    if (equal) {
      set(key, value, bytes);
    }
    return equal;
  }

  /** Waits until the key has a value, and says whether it got one in time. */
  public synchronized boolean await(String key, long timeoutNanos) throws InterruptedException {
    long start = System.nanoTime();
    while (!entries.containsKey(key)) {
      long waitedNanos = System.nanoTime() - start;
      if (waitedNanos >= timeoutNanos) {
        return false;
      }
      TimeUnit.NANOSECONDS.timedWait(this, timeoutNanos - waitedNanos);
    }
    return true;
  }

  private static boolean isSameScalar(@Nullable Object a, @Nullable Object b) {
    if (a instanceof Double x && b instanceof Double y) {
      // Unlike Double.equals, this finds -0 equal to 0, and NaN equal to nothing.
      return x.doubleValue() == y.doubleValue();
    }
    return (a == null || a instanceof String || a instanceof Boolean) && Objects.equals(a, b);
  }

  private static boolean isSameVector(@Nullable Object a, @Nullable Object b) {
    return a instanceof LuaTable v
        && b instanceof LuaTable w
        && VECTOR.equals(v.metatable)
        && VECTOR.equals(w.metatable)
        && Stream.of("x", "y", "z").allMatch(axis -> isSameScalar(v.get(axis), w.get(axis)));
  }

  private static IllegalArgumentException full(String key, String reason) {
    return new IllegalArgumentException(
        "the shared data has no room for ipc%s: %s; set keys to nil, or raise orrery.lua.ipc-limit"
            .formatted(ValuePath.step(key), reason));
  }
}
