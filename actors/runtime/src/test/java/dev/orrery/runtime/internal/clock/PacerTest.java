package dev.orrery.runtime.internal.clock;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PacerTest {
  private static final long MILLI = 1_000_000;

  /** The start of each tick, in milliseconds, if alarms ring that late and ticks take that long. */
  private static List<Long> starts(
      Pacer pacer, int ticks, long latenessNanos, Map<Integer, Long> tickMillis) {
    List<Long> starts = new ArrayList<>();
    long now = 0;
    pacer.restart(now);
    while (starts.size() < ticks) {
      long wait = pacer.claimTick(now);
      if (wait > 0) {
        now += wait + latenessNanos;
      } else {
        starts.add(now / MILLI);
        now += tickMillis.getOrDefault(starts.size(), 0L) * MILLI;
      }
    }
    return starts;
  }

  @Test
  void boundedNumberOfTicksCatchUpAndThePaceKeepsItsPhase() {
    Pacer pacer = new Pacer(20, 3);

    List<Long> starts = starts(pacer, 8, 0, Map.of(2, 3010L));

    assertThat(starts).containsExactly(0L, 50L, 3060L, 3060L, 3060L, 3060L, 3100L, 3150L);
    assertThat(pacer.skippedTicks()).isEqualTo(56);
  }

  @Test
  void lateAlarmsAndAnUnevenPeriodDoNotAddUpToDrift() {
    Pacer pacer = new Pacer(60, 10);

    List<Long> starts = starts(pacer, 216_001, 2 * MILLI, Map.of());

    assertThat(starts.get(216_000)).isEqualTo(3_600_002);
    assertThat(pacer.skippedTicks()).isZero();
  }

  @Test
  void timeSpentPausedIsNotOwed() {
    Pacer pacer = new Pacer(20, 3);
    starts(pacer, 2, 0, Map.of());

    pacer.restart(9000 * MILLI);

    assertThat(List.of(pacer.claimTick(9000 * MILLI), pacer.claimTick(9000 * MILLI)))
        .containsExactly(0L, 50 * MILLI);
    assertThat(pacer.skippedTicks()).isZero();
  }

  @Test
  void shortPauseDoesNotBringTheNextTickForward() {
    Pacer pacer = new Pacer(20, 3);
    starts(pacer, 1, 0, Map.of());

    pacer.restart(10 * MILLI);

    assertThat(pacer.claimTick(10 * MILLI)).isEqualTo(40 * MILLI);
  }
}
