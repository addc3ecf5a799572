package dev.orrery.persistence.checksum;

import static dev.orrery.persistence.checksum.Build.N;
import static dev.orrery.persistence.checksum.Build.NEW;
import static dev.orrery.persistence.checksum.Build.OLD;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Box;
import dev.orrery.Commands;
import dev.orrery.Event;
import dev.orrery.Field;
import dev.orrery.Model;
import dev.orrery.Outcome;
import dev.orrery.Region;
import dev.orrery.ValueList;
import dev.orrery.internal.checksum.Coverage;
import dev.orrery.internal.checksum.ValueChecksum;
import dev.orrery.internal.command.OutcomeValue;
import dev.orrery.internal.model.ModelDef;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class ValueChecksumTest {
  record Holder(Object content) {}

  private static long of(Object value) {
    return ValueChecksum.of(value, OLD.coverage);
  }

  private static List<Object> samples() {
    return Arrays.asList(
        null,
        0,
        1L,
        1.0,
        -0.0f,
        true,
        'a',
        "a",
        "",
        new UUID(1, 2),
        Thread.State.NEW,
        Thread.State.BLOCKED,
        new BigDecimal("1.5"),
        List.of(),
        List.of(1, 2),
        List.of(2, 1),
        List.of(List.of(1), 2),
        Set.of(1, 2),
        Set.of(1, 3),
        Map.of(1, 2),
        Map.of(2, 1),
        Optional.empty(),
        Optional.of(1),
        OptionalInt.of(2),
        new int[] {1, 2},
        new int[] {2, 1},
        new byte[] {3},
        new double[] {1},
        new boolean[] {true},
        new String[] {"a"},
        new Holder(1),
        new Holder(null),
        OLD.item.apply(1),
        OLD.item.apply(2),
        new Object(),
        Region.of(Box.sized(1, 1), new int[] {1}),
        OutcomeValue.done(1),
        OutcomeValue.done(2),
        OutcomeValue.of(Outcome.Status.FAILED, "why"),
        Commands.set(N, 1));
  }

  @Test
  void contentsThatDifferHaveDifferentChecksums() {
    assertThat(samples().stream().map(ValueChecksumTest::of)).doesNotHaveDuplicates();
  }

  /** Journals hold these values, so a change here is a change of their format. */
  @Test
  void itsValuesArePinned() {
    assertThat(of(samples())).isEqualTo(-1416335891657576327L);
  }

  @Test
  void setsAndMapsCountInNoOrder() {
    assertThat(of(new LinkedHashSet<>(List.of(3, 2, 1))))
        .isEqualTo(of(new TreeSet<>(List.of(1, 2, 3))));
    Map<String, Integer> map = new TreeMap<>(Map.of("a", 1, "b", 2));
    Map<String, Integer> reversed = new TreeMap<>(Comparator.reverseOrder());
    reversed.putAll(map);
    assertThat(of(reversed)).isEqualTo(of(map));
    assertThat(of(reversed.values())).isEqualTo(of(map.values()));
  }

  @Test
  void whatDiffersBetweenRunsDoesNotCount() {
    Runnable lambda = () -> {};
    assertThat(of(new Holder(lambda))).isEqualTo(of(new Holder(new Object())));
    assertThat(of(OutcomeValue.of(Outcome.Status.FAILED, "at 0x1")))
        .isEqualTo(of(OutcomeValue.of(Outcome.Status.FAILED, "at 0x2")));
    assertThat(of(new Event.Quarantined("a", "on thread 1")))
        .isEqualTo(of(new Event.Quarantined("a", "on thread 2")))
        .isNotEqualTo(of(new Event.Quarantined("b", "on thread 1")));
  }

  @Test
  void aNewComponentCountsOnlyUnderTheNewCoverage() {
    assertThat(of(NEW.item.apply(1))).isEqualTo(of(OLD.item.apply(1)));
    assertThat(ValueChecksum.of(new Build.New.Item(Build.New.Grade.FINE, "a", 1, 1), NEW.coverage))
        .isNotEqualTo(
            ValueChecksum.of(new Build.New.Item(Build.New.Grade.FINE, "a", 2, 1), NEW.coverage));
  }

  @Test
  void aNewComponentIsLeftOutEvenIfANamesakeHasIt() {
    Model both =
        Model.builder().shared(OLD.held, Field.ofValue("other", Build.New.Item.class)).build();
    Coverage coverage = Coverage.of((ModelDef) both);
    List<String> names = new ArrayList<>(coverage.names());
    assertThat(names.remove("class " + Build.New.Item.class.getName() + "/weight")).isTrue();
    names.add("class " + Build.Old.Item.class.getName() + "/weight");
    Coverage earlier = new Coverage(ValueList.copyOf(names));
    assertThat(ValueChecksum.of(new Build.New.Item(Build.New.Grade.FINE, "a", 1, 1), earlier))
        .isEqualTo(ValueChecksum.of(new Build.New.Item(Build.New.Grade.FINE, "a", 2, 1), earlier));
  }

  private static Object nested(int depth, int core) {
    Object value = core;
    for (int i = 0; i < depth; i++) {
      value = new Holder(value);
    }
    return value;
  }

  @Test
  void whatIsEndlessTooDeepOrUnreadableHasOneChecksum() {
    List<Object> cycle = new ArrayList<>();
    cycle.add(cycle);
    Object doubling = 1;
    for (int i = 0; i < 100; i++) {
      doubling = List.of(doubling, doubling);
    }
    List<Integer> changed = new ArrayList<>(List.of(1));
    List<Integer> stale = changed.subList(0, 1);
    changed.add(2);
    assertThat(of(cycle))
        .isEqualTo(of(doubling))
        .isEqualTo(of(stale))
        .isEqualTo(of(nested(10_001, 1)));
    assertThat(of(nested(10_000, 1))).isNotEqualTo(of(nested(10_000, 2)));
  }
}
