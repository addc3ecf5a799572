package dev.orrery.internal.dimension;

import dev.orrery.internal.shared.ScoreWrite;
import java.util.List;

/**
 * What a hook has put out in one zone.
 *
 * @param outputCount how many outputs it had, even where they are left out
 * @param streams the names of the random streams that it has opened
 */
public record ZoneOutput(
    List<Output> outputs, int outputCount, List<ScoreWrite> scores, List<String> streams) {
  /** All that a node needs which only has to keep in step. */
  ZoneOutput withoutOutputs() {
    return new ZoneOutput(List.of(), outputCount, scores, streams);
  }
}
