package dev.orrery.samples.bench;

import dev.orrery.LocalSimulation;
import java.util.List;
import java.util.stream.IntStream;

/** A tick that changes 1,000 scores among a million, against one on a board of just those 1,000. */
@SuppressWarnings("NullAway.Init") // JMH calls open.
public class BoundaryDuel extends Duel {
  static final int TICKS = 10;

  private String[] keys;
  private LocalSimulation large;
  private LocalSimulation small;

  @Override
  public void open() {
    List<String> holders = ScoreDuel.holders(1_000_000);
    keys =
        IntStream.range(0, 1000)
            .mapToObj(number -> holders.get(1000 * number))
            .toArray(String[]::new);
    large = ScoreDuel.scoring(holders, keys);
    small = ScoreDuel.scoring(List.of(keys), keys);
  }

  @Override
  void ours() {
    large.step(TICKS);
  }

  @Override
  void baseline() {
    small.step(TICKS);
  }

  @Override
  public void close() {
    ScoreDuel.checkTotal(large, keys);
    ScoreDuel.checkTotal(small, keys);
  }
}
