package dev.orrery.inspector.internal.sample;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * A sample for each of the few things that were looked at last. The lock is for the server's
 * threads and its timer.
 */
final class SamplesOnView<K, T> {
  private static final int MAX_SAMPLES = 4;
  private static final long LIFE_NANOS = TimeUnit.SECONDS.toNanos(30);

  private final Function<K, Sample<T>> newSample;
  private final Map<K, OnView<T>> samples = new LinkedHashMap<>();

  private record OnView<T>(Sample<T> sample, long askedNanos) {}

  SamplesOnView(Function<K, Sample<T>> newSample) {
    this.newSample = newSample;
  }

  /** Throws if the world has not been seen at a boundary since it was first asked for. */
  T fresh(K key) {
    return sampleOf(key).fresh().orElseThrow(Sample::notYet);
  }

  /** Lets go of those that nobody looks at. */
  synchronized void forgetOld() {
    samples.values().removeIf(each -> System.nanoTime() - each.askedNanos > LIFE_NANOS);
    if (samples.size() > MAX_SAMPLES) {
      samples.remove(samples.keySet().iterator().next());
    }
  }

  synchronized void finish() {
    samples.values().forEach(each -> each.sample.finish());
  }

  private synchronized Sample<T> sampleOf(K key) {
    OnView<T> known = samples.remove(key);
    Sample<T> sample = known != null ? known.sample : newSample.apply(key);
    samples.put(key, new OnView<>(sample, System.nanoTime()));
    forgetOld();
    return sample;
  }
}
