package dev.orrery.lua;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.EntityId;
import dev.orrery.Job;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.Outcome;
import dev.orrery.ValueList;
import dev.orrery.runtime.Simulation;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Lua jobs and capabilities, from Java. */
class AsyncEngineTest {
  @RegisterExtension final Scripts scripts = new Scripts();

  private static final LuaSource JOBS =
      LuaSource.of(
          "jobs.lua",
          """
          geometry = {}
          function geometry.stretch(job) return {x = job.at.x * job.by, tags = {label(job.at.x)}} end
          function echo(value) return value end
          function hex(text) return (text:gsub(".", function(c) return ("%02x"):format(c:byte()) end)) end
          function call(name, ...) return (_G[name](...)) end
          """);

  private final List<Outcome<?>> outcomes = new CopyOnWriteArrayList<>();

  record Spot(double x, ValueList<String> tags) {}

  record Stretch(Spot at, int by) implements LuaJob<Spot> {
    @Override
    public String function() {
      return "geometry.stretch";
    }
  }

  private AsyncEngine engine() {
    return scripts
        .engine()
        .function("label", arguments -> "#" + arguments.get(0, Integer.class))
        .preload(JOBS);
  }

  /** Each job is due in the first tick, so that they end in order. */
  private Model model(AsyncEngine engine, Job<?>... jobs) {
    return Model.builder()
        .with(engine::addTo)
        .dimension(
            "a",
            a ->
                a.onCreate(
                    dim ->
                        Stream.of(jobs)
                            .forEach(
                                job ->
                                    dim.startJob(1, job, (d, outcome) -> outcomes.add(outcome)))))
        .build();
  }

  private List<Object> run(AsyncEngine engine, Job<?>... jobs) {
    scripts.run(model(engine, jobs));
    return outcomes.stream()
        .<Object>map(each -> each.succeeded() ? each.result() : each.reason())
        .toList();
  }

  @Test
  void jobsTakeAndGiveRecordsAndMaps() {
    assertThat(
            run(
                engine(),
                new Stretch(new Spot(2, ValueList.of()), 3),
                LuaJob.call("echo", Map.class, Map.of("list", List.of(1, "b")))))
        .containsExactly(new Spot(6, ValueList.of("#2")), Map.of("list", List.of(1.0, "b")));
  }

  @Test
  void localSimulationRunsThemToo() {
    try (LocalSimulation local =
        LocalSimulation.start(model(engine(), LuaJob.call("call", String.class, "label", 5)))) {
      local.drain();
    }

    assertThat(outcomes).singleElement().extracting(Outcome::result).isEqualTo("#5");
  }

  @Test
  void everyByteAndEveryDigitOfAnIdComesThrough() {
    byte[] bytes = new byte[256];
    IntStream.range(0, 256).forEach(i -> bytes[i] = (byte) i);
    EntityId id = new EntityId((1L << 60) + 1);

    assertThat(
            run(
                engine(),
                LuaJob.call("hex", String.class, (Object) bytes),
                LuaJob.call("echo", byte[].class, (Object) bytes),
                LuaJob.call("hex", String.class, "\0é😀"),
                LuaJob.call("echo", EntityId.class, id)))
        .containsExactly(HexFormat.of().formatHex(bytes), bytes, "00c3a9f09f9880", id);
    assertThatThrownBy(() -> LuaJob.call("echo", Long.class, id.value()))
        .hasMessageContaining("argument 1");
  }

  @Test
  void misfitsFailTheirJobAloneAndSayWhere() {
    AsyncEngine engine =
        engine()
            .function(
                "fault",
                arguments -> {
                  throw new IllegalStateException("no map");
                });

    assertThat(
            run(
                engine,
                LuaJob.call("missing", String.class),
                LuaJob.call("echo", Spot.class, Map.of("x", "far", "tags", List.of())),
                LuaJob.call("call", String.class, "fault"),
                LuaJob.call("call", String.class, "label", "five"),
                LuaJob.call("echo", String.class, "fine")))
        .map(String::valueOf)
        .satisfiesExactly(
            missing -> assertThat(missing).contains("there is no job 'missing'"),
            misfit -> assertThat(misfit).contains("the result.x"),
            thrown -> assertThat(thrown).startsWith("jobs.lua:5: ").contains("no map"),
            argument -> assertThat(argument).startsWith("jobs.lua:5: ").contains("label"),
            fine -> assertThat(fine).isEqualTo("fine"));
  }

  @Test
  void everyWorkerHasTheCapabilitiesOnAThreadThatIsNotTheTicks() {
    CyclicBarrier together = new CyclicBarrier(3);
    AsyncEngine engine =
        engine()
            .function(
                "meet",
                arguments -> {
                  together.await(20, TimeUnit.SECONDS);
                  return Thread.currentThread().getName();
                });
    Job<String> meet = LuaJob.call("call", String.class, "meet");
    scripts.with("workers", 3);

    assertThat(run(engine, meet, meet, meet))
        .doesNotHaveDuplicates()
        .map(String::valueOf)
        .allMatch(name -> name.startsWith("orrery-job-"));
  }

  @Test
  void timeoutInterruptsAJavaFunction() throws InterruptedException {
    CountDownLatch interrupted = new CountDownLatch(1);
    AsyncEngine engine =
        engine()
            .function(
                "block",
                arguments -> {
                  try {
                    return new SynchronousQueue<>().take();
                  } finally {
                    interrupted.countDown();
                  }
                });
    Simulation simulation =
        scripts
            .with("job.timeout", "10ms")
            .start(model(engine, LuaJob.call("call", String.class, "block")));
    simulation.drain();

    assertThat(outcomes.get(0).status()).isEqualTo(Outcome.Status.TIMED_OUT);
    assertThat(outcomes.get(0).reason()).startsWith("jobs.lua:5: ");
    assertThat(interrupted.await(20, TimeUnit.SECONDS)).isTrue();
  }

  @Test
  void registeringAfterTheStartIsAnError() {
    AsyncEngine engine = engine();
    scripts.start(model(engine));

    assertThatThrownBy(() -> engine.function("late", arguments -> 1))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContainingAll("late", "has started");
    assertThatThrownBy(() -> engine.preload(JOBS))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContainingAll("jobs.lua", "has started");
  }

  @Test
  void badCapabilityStopsTheStart() {
    scripts.with("job.instructions", 100_000);
    for (String code : List.of("if then", "error('x')", "while true do end")) {
      Model model = model(engine().preload(LuaSource.of("bad.lua", "\n" + code)));

      assertThatThrownBy(() -> scripts.start(model)).hasMessageContaining("bad.lua:2: ");
    }
    assertThatThrownBy(() -> scripts.start(model(engine().function("print", arguments -> 1))))
        .hasMessageContaining("print, since that name is taken");
    assertThatThrownBy(() -> engine().function("two words", arguments -> 1))
        .hasMessageContaining("not a Lua name");
    assertThatThrownBy(() -> engine().function("dim.random", arguments -> 1))
        .hasMessageContainingAll("dim.random", "Orrery's own");
    engine().function("dimmer.world", arguments -> 1);
  }

  @Test
  void modelWithNoEngineSaysHowToAddOne() {
    Job<String> job = LuaJob.call("echo", String.class, "a");

    scripts.run(
        Model.builder()
            .dimension(
                "a",
                a -> a.onCreate(dim -> dim.startJob(job, (d, outcome) -> outcomes.add(outcome))))
            .build());

    assertThat(outcomes)
        .singleElement()
        .extracting(Outcome::reason)
        .asString()
        .contains("engine::addTo");
  }
}
