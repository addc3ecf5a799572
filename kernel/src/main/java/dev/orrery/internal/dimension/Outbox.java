package dev.orrery.internal.dimension;

import dev.orrery.internal.base.Names;
import dev.orrery.internal.teleport.Departures;
import dev.orrery.internal.teleport.Refused;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers what a dimension has to report of the task under way. */
final class Outbox {
  final Departures departures;
  private List<Letter> letters = List.of();
  private List<Refused> refusals = List.of();
  private int landed;
  private int lettersThisTick;

  Outbox(Departures departures) {
    this.departures = departures;
  }

  void resetLimits() {
    lettersThisTick = 0;
  }

  void send(Directory.Listing to, Record message) {
    if (!to.type().onMessage().containsKey(message.getClass())) {
      throw new IllegalArgumentException(
          "dimension %s has no onMessage hook for %s"
              .formatted(Names.quote(to.name()), message.getClass().getSimpleName()));
    }
    if (to.inboxFull()) {
      throw new IllegalStateException(
          "dimension %s is in quarantine, and %s messages wait for it; ask isQuarantined first"
              .formatted(Names.quote(to.name()), Directory.MESSAGE_LIMIT));
    }
    if (lettersThisTick == Directory.MESSAGE_LIMIT) {
      throw new IllegalStateException(
          "a dimension may send at most " + Directory.MESSAGE_LIMIT + " messages in a tick");
    }
    letters = with(letters, new Letter(to.ordinal(), message));
    lettersThisTick++;
  }

  void refuse(Refused refused) {
    refusals = with(refusals, refused);
  }

  void countLanded(int entities) {
    landed += entities;
  }

  /** Hands over all that was gathered, and starts afresh. */
  Report take(@Nullable Failure failure) {
    Report report = new Report(departures.take(), letters, refusals, landed, failure);
    letters = List.of();
    refusals = List.of();
    landed = 0;
    return report;
  }

  /** A quiet task allocates no list. */
  private static <T> List<T> with(List<T> list, T element) {
    List<T> growable = list instanceof ArrayList ? list : new ArrayList<>();
    growable.add(element);
    return growable;
  }
}
