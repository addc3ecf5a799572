package dev.orrery.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Dimension;
import dev.orrery.FailurePolicy;
import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.LongField;
import dev.orrery.Model;
import dev.orrery.ValueType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.AssertionFailedError;

class DeterminismTest {
  private static final LongField N = Field.ofLong("n");

  private final AtomicLong hidden = new AtomicLong();

  private static Model withSecondDimension(Consumer<Dimension> tick) {
    return Model.builder()
        .dimension(
            "honest",
            d -> d.variables(N).onTick(dim -> dim.variables().add(N, dim.random("r").nextInt(9))))
        .dimension("second", d -> d.variables(N).onTick(tick))
        .build();
  }

  @Test
  void honestModelPassesOnEveryThreadCountAskedFor() {
    Determinism.of(withSecondDimension(dim -> hidden.incrementAndGet()))
        .withSeed(7)
        .onThreads(1, 3)
        .assertOneResult(10);

    assertThat(hidden).hasValue(30);
  }

  @Test
  void theApplicationsOwnSavesAreLeftAlone(@TempDir Path folder) {
    System.setProperty("orrery.save.folder", folder.toString());
    try {
      Determinism.of(withSecondDimension(dim -> {})).onThreads(2).assertOneResult(2);
    } finally {
      System.clearProperty("orrery.save.folder");
    }

    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void hiddenStateIsReportedAtTheFirstTickAndDimensionThatDiffer() {
    Model model =
        withSecondDimension(
            dim -> dim.variables().set(N, dim.tick() < 4 ? 0 : hidden.incrementAndGet()));

    assertThatThrownBy(() -> Determinism.of(model).assertOneResult(10))
        .isInstanceOf(AssertionFailedError.class)
        .hasMessageContaining("on 1 thread first differs")
        .hasMessageContaining("at tick 4, in dimension \"second\"");
  }

  /** Its second dimension counts ticks in an object that each new model has afresh. */
  private static Model counting(BiConsumer<Dimension, Long> use) {
    AtomicLong count = new AtomicLong();
    return withSecondDimension(dim -> use.accept(dim, count.incrementAndGet()));
  }

  private static void assertRestoresDiffer(Supplier<Model> model, String where) {
    assertThatThrownBy(() -> Determinism.of(model.get()).assertSurvivesRestores(10, model))
        .isInstanceOf(AssertionFailedError.class)
        .hasMessageContaining("restored at every tick first differs from an unbroken one " + where);
  }

  @Test
  void honestModelSurvivesARestoreIntoANewModelAtEveryTick() {
    List<Long> counts = new ArrayList<>();
    Supplier<Model> model = () -> counting((dim, count) -> counts.add(count));

    Determinism.of(model.get()).withSeed(7).assertSurvivesRestores(3, model);

    assertThat(counts).containsExactly(1L, 2L, 3L, 1L, 1L, 1L);
  }

  /** Removing the last entity shortens a page without writing to it, so no save may share it. */
  @Test
  void crowdThatShrinksFromItsEndSurvivesRestores() {
    Kind mote = Kind.of("mote", N);
    Model model =
        Model.builder()
            .kinds(mote)
            .dimension(
                "home",
                d ->
                    d.onCreate(dim -> IntStream.range(0, 1000).forEach(i -> dim.spawn(mote)))
                        .onTick(
                            dim -> List.copyOf(dim.all(mote)).get(dim.count(mote) - 1).remove()))
            .build();

    Determinism.of(model).assertSurvivesRestores(3, () -> model);
  }

  @Test
  void stateInAClosureIsReportedWhereARestoreFirstShows() {
    assertRestoresDiffer(
        () -> counting((dim, count) -> dim.variables().set(N, count / 4)),
        "at tick 4, in dimension \"second\"");
  }

  @Test
  void failureThatOnlyARestoredRunHasIsADifference() {
    assertRestoresDiffer(
        () -> counting((dim, count) -> assertThat(count).isEqualTo(dim.tick())),
        "at tick 2, in dimension \"second\"");
  }

  @Test
  void startHookThatChangesARestoredWorldIsADifference() {
    assertRestoresDiffer(
        () ->
            Model.builder()
                .dimension("eager", d -> d.variables(N).onStart(dim -> dim.variables().add(N, 1)))
                .build(),
        "at tick 0, in dimension \"eager\"");
  }

  @Test
  void hostStateSurvivesRestores() {
    List<Long> counts = new ArrayList<>();
    Supplier<Model> model =
        () -> {
          AtomicLong count = new AtomicLong();
          return Model.builder()
              .hostState("count", ValueType.of(Long.class), count::get, count::set)
              .dimension("home", d -> d.onTick(dim -> counts.add(count.incrementAndGet())))
              .build();
        };

    Determinism.of(model.get()).assertSurvivesRestores(3, model);

    assertThat(counts).containsExactly(1L, 2L, 3L, 1L, 2L, 3L);
  }

  @Test
  void failureThatOnlyAParallelRunHasIsADifference() {
    Thread test = Thread.currentThread();
    Model model =
        withSecondDimension(
            dim -> assertThat(dim.tick() < 2 || Thread.currentThread() == test).isTrue());

    for (FailurePolicy policy : FailurePolicy.values()) {
      assertThatThrownBy(() -> Determinism.of(model).withFailurePolicy(policy).assertOneResult(5))
          .isInstanceOf(AssertionFailedError.class)
          .hasMessageContaining("at tick 2, in dimension \"second\"");
    }
  }
}
