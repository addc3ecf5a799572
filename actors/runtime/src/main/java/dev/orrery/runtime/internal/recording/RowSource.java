package dev.orrery.runtime.internal.recording;

import dev.orrery.internal.world.WorldState;
import dev.orrery.persistence.internal.table.TableFile;
import dev.orrery.runtime.internal.settings.RecordSettings;
import java.util.List;
import java.util.function.Consumer;

/** The columns and rows of one recording. */
abstract class RowSource {
  final FigureReader reader = new FigureReader();

  /**
   * The rows of one tick, which any thread may write.
   *
   * @param cells how much of the queue they take up
   */
  record Rows(long cells, Consumer<TableFile> writer) {}

  abstract List<String> columns();

  /** Takes the rows of the tick that has just ended, at a boundary. */
  abstract Rows take(WorldState world);

  static IllegalArgumentException nothingToRecord(RecordSettings settings, String where) {
    return new IllegalArgumentException(
        "%s is set, but the model has no such figures; add some with figure(...) of %s"
            .formatted(settings.subject().key("file"), where));
  }
}
