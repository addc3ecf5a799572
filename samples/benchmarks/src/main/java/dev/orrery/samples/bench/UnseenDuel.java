package dev.orrery.samples.bench;

import org.openjdk.jmh.annotations.Param;

/**
 * Ticks a {@link Crowd} with its views and 900,000 animals that nobody sees. The baseline has the
 * animals in a simulation of their own, so that only the cost of the views differs.
 */
@SuppressWarnings("NullAway.Init") // JMH calls open.
public class UnseenDuel extends Duel {
  static final int TICKS = 1;
  private static final int ANIMALS = 900_000;

  @Param("false")
  boolean moving;

  private Crowd together;
  private Crowd town;
  private Crowd wilderness;

  @Override
  public void open() {
    together = new Crowd(true, ANIMALS, moving).withViews();
    town = new Crowd(true, 0, false).withViews();
    wilderness = new Crowd(false, ANIMALS, moving);
    check(together.tickAndRead() == town.tickAndRead(), "the changes");
  }

  @Override
  void ours() {
    check(together.tickAndRead() != 0, "changes");
  }

  @Override
  void baseline() {
    check(town.tickAndRead() != 0, "changes");
    wilderness.simulation.step();
  }

  @Override
  public void close() {
    together.close();
    town.close();
    wilderness.close();
  }
}
