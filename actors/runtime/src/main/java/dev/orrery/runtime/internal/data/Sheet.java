package dev.orrery.runtime.internal.data;

import dev.orrery.internal.model.Figure;
import dev.orrery.internal.world.WorldState;
import dev.orrery.persistence.internal.table.TableFile;
import dev.orrery.runtime.internal.settings.RecordSettings;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The columns and rows of one recording. A figure that throws leaves its cell empty. */
abstract class Sheet {
  private static final Logger LOG = LoggerFactory.getLogger(Sheet.class);

  private final Set<String> failedFigures = ConcurrentHashMap.newKeySet();

  /**
   * The rows of one tick, which any thread may write.
   *
   * @param cells how much of the queue they take up
   */
  record Rows(long cells, Consumer<TableFile> writer) {}

  abstract List<String> columns();

  /** Runs at a boundary. */
  abstract Rows take(WorldState world);

  final <T> double valueOf(Figure<T> figure, T subject, long tick) {
    try {
      return figure.of(subject);
    } catch (IllegalStateException e) {
      if (failedFigures.add(figure.name())) {
        LOG.error(
            "{}; it is recorded as empty in tick {}, and whenever else it fails",
            e.getMessage(),
            tick,
            e.getCause());
      }
      return Double.NaN;
    }
  }

  static IllegalArgumentException nothingToRecord(RecordSettings settings, String where) {
    return new IllegalArgumentException(
        "%s is set, but the model has no such figures; add some with figure(...) of %s"
            .formatted(settings.subject().key("file"), where));
  }
}
