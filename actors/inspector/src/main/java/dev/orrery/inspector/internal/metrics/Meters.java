package dev.orrery.inspector.internal.metrics;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.function.BiConsumer;
import java.util.function.DoubleSupplier;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * A group of meters that are removed from their registry together, with the groups inside it. A
 * meter that is added after that is removed at once. The group is locked because the clock and the
 * workers add meters as new commands and jobs appear, while another thread may be closing it.
 */
final class Meters {
  /**
   * The label of the sum over all that have no series of their own. No dimension, hook or command
   * has this name.
   */
  static final String OTHERS = "";

  /** Round figures, with the budgets of 60, 30 and 20 ticks a second among them. */
  private static final Duration[] BUCKETS =
      DoubleStream.of(
              0.1, 0.25, 0.5, 1, 2.5, 5, 10, 16.7, 25, 33.4, 50, 100, 250, 500, 1000, 2500, 10_000,
              60_000)
          .mapToObj(millis -> Duration.ofNanos(Math.round(millis * 1e6)))
          .toArray(Duration[]::new);

  private final MeterRegistry registry;
  private final Tags common;
  private final List<Meter> registered = new ArrayList<>();
  private final Map<Object, Meters> groups = new HashMap<>();

  /** A registry holds what a function counter reads only weakly. */
  private final List<DoubleSupplier> sources = new ArrayList<>();

  private boolean removed;

  Meters(MeterRegistry registry, Tags common) {
    this.registry = registry;
    this.common = common;
  }

  /** The group inside this one that has that key. It has the same registry and tags. */
  synchronized Meters group(Object key) {
    return groups.computeIfAbsent(key, unused -> new Meters(registry, common));
  }

  synchronized void removeGroup(Object key) {
    Meters group = groups.remove(key);
    if (group != null) {
      group.remove();
    }
  }

  /** Keeps a group for each of these keys and for no other, and has new ones filled. */
  synchronized <K> void keepOnly(Collection<K> wanted, BiConsumer<K, Meters> fill) {
    Set<Object> gone = new HashSet<>(groups.keySet());
    wanted.forEach(gone::remove);
    gone.forEach(this::removeGroup);
    for (K key : wanted) {
      if (!groups.containsKey(key)) {
        fill.accept(key, group(key));
      }
    }
  }

  static double seconds(long nanos) {
    return nanos / 1e9;
  }

  /** A constant as a label's value. */
  static String label(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** Adds a gauge, unless the registry has it already, and says whether it did. */
  boolean claim(Metric metric, DoubleSupplier value) {
    // Two simulations may bind to one registry at once, and Micrometer has no atomic check.
    synchronized (registry) {
      Collection<Gauge> before = registry.find(metric.meterName).gauges();
      Gauge gauge = register(metric, value);
      if (before.contains(gauge)) {
        return false;
      }
      keep(gauge);
      return true;
    }
  }

  void gauge(Metric metric, DoubleSupplier value, String... labels) {
    keep(register(metric, value, labels));
  }

  private Gauge register(Metric metric, DoubleSupplier value, String... labels) {
    return Gauge.builder(metric.meterName, value, DoubleSupplier::getAsDouble)
        .strongReference(true)
        .baseUnit(metric.unit)
        .description(metric.description)
        .tags(tags(labels))
        .register(registry);
  }

  /** Adds a counter whose value is kept elsewhere. */
  synchronized void total(Metric metric, DoubleSupplier value, String... labels) {
    sources.add(value);
    keep(
        FunctionCounter.builder(metric.meterName, value, DoubleSupplier::getAsDouble)
            .baseUnit(metric.unit)
            .description(metric.description)
            .tags(tags(labels))
            .register(registry));
  }

  DoubleAdder counter(Metric metric, String... labels) {
    DoubleAdder count = new DoubleAdder();
    total(metric, count::sum, labels);
    return count;
  }

  Timer timer(Metric metric, String... labels) {
    return keep(timerOf(metric, labels).register(registry));
  }

  Timer histogram(Metric metric, String... labels) {
    return keep(timerOf(metric, labels).serviceLevelObjectives(BUCKETS).register(registry));
  }

  private Timer.Builder timerOf(Metric metric, String... labels) {
    return Timer.builder(metric.meterName).description(metric.description).tags(tags(labels));
  }

  synchronized void remove() {
    removed = true;
    registered.forEach(registry::remove);
    registered.clear();
    sources.clear();
    groups.values().forEach(Meters::remove);
    groups.clear();
  }

  private synchronized <M extends Meter> M keep(M meter) {
    registered.add(meter);
    if (removed) {
      remove();
    }
    return meter;
  }

  private Tags tags(String... labels) {
    return common.and(Stream.of(labels).map(Meters::encodable).toArray(String[]::new));
  }

  /** Escapes lone surrogates. UTF-8 turns them all into "?", which could merge two series. */
  private static String encodable(String text) {
    return text.codePoints()
        .mapToObj(
            c ->
                Character.getType(c) == Character.SURROGATE
                    ? "\\u%04x".formatted(c)
                    : Character.toString(c))
        .collect(Collectors.joining());
  }
}
