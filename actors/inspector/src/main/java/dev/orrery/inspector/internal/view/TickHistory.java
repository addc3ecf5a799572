package dev.orrery.inspector.internal.view;

import dev.orrery.inspector.internal.api.RuntimeRoutes;
import dev.orrery.runtime.internal.metrics.Observer;
import dev.orrery.runtime.internal.metrics.TickTrace;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * Keeps the last few ticks, and the mean and the slowest of each half second. The lock is there
 * because the clock writes while requests read.
 */
final class TickHistory implements Observer {
  private static final int RECENT = 12;
  private static final int SPANS = 240;
  private static final long SPAN_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  private final long originNanos = System.nanoTime();
  private final long originMillis = System.currentTimeMillis();
  private final Deque<TickTrace> recent = new ArrayDeque<>();
  private final Deque<Span> spans = new ArrayDeque<>();

  private static final class Span {
    final long number;
    TickTrace slowest;
    long ticks;
    long nanos;

    Span(long number, TickTrace first) {
      this.number = number;
      slowest = first;
    }
  }

  /** One span on the chart. {@code tick} is its slowest. */
  record Point(long timeMillis, double meanMillis, double maxMillis, long tick) {}

  @Override
  public synchronized void tickEnded(TickTrace trace) {
    append(recent, trace, RECENT);
    long number = (trace.startNanos() + trace.nanos() - originNanos) / SPAN_NANOS;
    if (spans.isEmpty() || spans.getLast().number != number) {
      append(spans, new Span(number, trace), SPANS);
    }
    Span span = spans.getLast();
    span.ticks++;
    span.nanos += trace.wholeNanos();
    if (trace.wholeNanos() > span.slowest.wholeNanos()) {
      span.slowest = trace;
    }
  }

  synchronized List<TickTrace> recent() {
    return List.copyOf(recent);
  }

  synchronized List<Point> points() {
    return spans.stream()
        .map(
            span ->
                new Point(
                    originMillis + TimeUnit.NANOSECONDS.toMillis(span.number * SPAN_NANOS),
                    RuntimeRoutes.millis(span.nanos / span.ticks),
                    RuntimeRoutes.millis(span.slowest.wholeNanos()),
                    span.slowest.tick()))
        .toList();
  }

  /** A tick that was the slowest of its span, if that is still kept. */
  synchronized Optional<TickTrace> slowest(String tick) {
    return spans.stream()
        .map(span -> span.slowest)
        .filter(trace -> Long.toString(trace.tick()).equals(tick))
        .findFirst();
  }

  private static <T> void append(Deque<T> queue, T item, int limit) {
    queue.addLast(item);
    if (queue.size() > limit) {
      queue.removeFirst();
    }
  }
}
