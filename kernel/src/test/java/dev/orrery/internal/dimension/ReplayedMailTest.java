package dev.orrery.internal.dimension;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.Model;
import dev.orrery.internal.base.ParallelFor;
import dev.orrery.internal.dimension.Task.Report;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.probe.Probe;
import dev.orrery.internal.scheduler.JobScheduler;
import dev.orrery.internal.shared.SharedStore;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The sorts of mail that only a journal gives a dimension. */
class ReplayedMailTest {
  private static final IntField GOLD = Field.ofInt("gold");

  private final List<Integer> heard = new ArrayList<>();
  private final DimensionRunner worker = newWorker();

  record Pay(int amount) {}

  private DimensionRunner newWorker() {
    ModelDef model =
        (ModelDef)
            Model.builder()
                .dimension(
                    "a",
                    d ->
                        d.variables(GOLD)
                            .onMessage(
                                Pay.class,
                                (dim, pay) -> {
                                  heard.add(pay.amount);
                                  if (dim.variables().add(GOLD, pay.amount) < 0) {
                                    throw new IllegalStateException("in debt");
                                  }
                                }))
                .build();
    Probe.Slot probes = new Probe.Slot();
    return new DimensionRunner(
        DimensionState.founded(model.dimensions().get(0), 0, model),
        new WorldEnvironment(
            1,
            new Directory(),
            new SharedStore(model),
            new JobScheduler(1, probes),
            probes,
            ParallelFor.ALONE,
            false,
            null));
  }

  private Report tick(HostMessage.Rollback rollback, int... amounts) {
    List<HostMessage> mail =
        IntStream.range(0, amounts.length)
            .mapToObj(number -> new HostMessage(number, null, new Pay(amounts[number]), rollback))
            .toList();
    return worker.perform(new Task.Tick(1, List.of(), mail, List.of()), null);
  }

  private int gold() {
    return worker.state().contents().variables.rows.getInt(((FieldDef) GOLD).column(), 0);
  }

  private static List<String> failuresIn(Report report) {
    return report.outputs().stream()
        .map(output -> ((Output.Undelivered) output).failure())
        .toList();
  }

  @Test
  void messageThatHadFailedRunsAndIsUndoneWhetherOrNotItThrows() {
    Report report = tick(HostMessage.Rollback.ALWAYS, 5, -1);

    assertThat(heard).containsExactly(5, -1);
    assertThat(gold()).isZero();
    assertThat(failuresIn(report)).containsExactly("it had failed before the replay", "in debt");
    assertThat(report.failure()).isNull();
  }

  @Test
  void messageOfTheFirstFormatFailsItsDimensionAndNothingIsUndone() {
    Report report = tick(null, 5, -7, 9);

    assertThat(gold()).isEqualTo(-2);
    assertThat(report.failure().exception()).hasMessageContainingAll("onMessage(Pay)", "in debt");
    assertThat(failuresIn(report)).containsExactly(worker.state().quarantine(), null);
  }
}
