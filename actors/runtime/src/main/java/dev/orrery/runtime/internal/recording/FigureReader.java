package dev.orrery.runtime.internal.recording;

import dev.orrery.internal.model.Figures.Figure;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Computes figures for recordings and sweeps. A figure that throws has no value, and is logged the
 * first time.
 */
public final class FigureReader {
  private static final Logger LOG = LoggerFactory.getLogger(FigureReader.class);

  private final Set<String> failed = ConcurrentHashMap.newKeySet();

  public <T> @Nullable Double valueOf(Figure<T> figure, T subject, long tick) {
    try {
      return figure.of(subject);
    } catch (IllegalStateException e) {
      if (failed.add(figure.name())) {
        LOG.error(
            "{}; it has no value in tick {}, or whenever else it fails",
            e.getMessage(),
            tick,
            e.getCause());
      }
      return null;
    }
  }
}
