package dev.orrery.runtime.internal.metrics;

import dev.orrery.Outcome;
import dev.orrery.Refusal;
import dev.orrery.persistence.SaveInfo;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells each of a simulation's observers. What one throws is its own affair. */
public final class Observers implements Observer {
  private static final Logger LOG = LoggerFactory.getLogger(Observers.class);

  private final List<Observer> all = new CopyOnWriteArrayList<>();
  private final AtomicBoolean warned = new AtomicBoolean();

  Observers() {}

  public void add(Observer observer) {
    all.add(observer);
  }

  public void remove(Observer observer) {
    all.remove(observer);
  }

  boolean isEmpty() {
    return all.isEmpty();
  }

  @Override
  public void tickEnded(TickTrace trace) {
    tell(observer -> observer.tickEnded(trace));
  }

  @Override
  public void savePaused(long nanos) {
    tell(observer -> observer.savePaused(nanos));
  }

  @Override
  public void saveEnded(@Nullable SaveInfo save, long nanos) {
    tell(observer -> observer.saveEnded(save, nanos));
  }

  @Override
  public void commandEnded(String name, boolean succeeded, long nanos) {
    tell(observer -> observer.commandEnded(name, succeeded, nanos));
  }

  @Override
  public void travelled(
      String source, String destination, Refusal.@Nullable Cause cause, int entities) {
    tell(observer -> observer.travelled(source, destination, cause, entities));
  }

  @Override
  public void jobEnded(String lane, Outcome.Status status, long latencyNanos) {
    tell(observer -> observer.jobEnded(lane, status, latencyNanos));
  }

  private void tell(Consumer<Observer> news) {
    for (Observer observer : all) {
      try {
        news.accept(observer);
      } catch (RuntimeException | LinkageError e) {
        if (!warned.getAndSet(true)) {
          LOG.warn("a metric could not be recorded; any more such failures go unlogged", e);
        }
      }
    }
  }
}
