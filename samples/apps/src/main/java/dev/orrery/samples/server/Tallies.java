package dev.orrery.samples.server;

import dev.orrery.Model;
import dev.orrery.Scores;
import dev.orrery.SharedState;
import java.math.BigInteger;
import java.util.List;

/** The objectives that the server keeps itself. Every dimension adds to them in the same tick. */
final class Tallies {
  static final String KILLS = "kills";
  static final String DEATHS = "deaths";
  static final String PACKETS = "packets";
  static final List<String> ALL = List.of(KILLS, DEATHS, PACKETS);

  private Tallies() {}

  static void addTo(Model.Builder model) {
    ALL.forEach(model::objectives);
  }

  /** An operator may set any scores, so their sum may not fit a long. */
  static BigInteger total(SharedState state, String objective) {
    Scores scores = state.scores(objective);
    return scores.top(scores.size()).stream()
        .map(entry -> BigInteger.valueOf(entry.score()))
        .reduce(BigInteger.ZERO, BigInteger::add);
  }
}
