package dev.orrery.lua;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Event;
import dev.orrery.Outcome;
import dev.orrery.runtime.Simulation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A script's anonymous jobs: what they are given, and how they end. */
class DoAsyncTest {
  @RegisterExtension final Scripts scripts = new Scripts();

  @Test
  void callbackGetsTheResultAndSeesTheScriptsOwnState() {
    assertThat(
            scripts.run(
                """
                local greeting = "sum"
                do_async(function(p) return p.a + p.b end, {a = 2, b = 3}, function(result)
                  print(greeting, result, dim.name())
                end)
                """))
        .containsExactly("sum\t5\tworld");
  }

  @Test
  void parameterMayBeNilAndFalseIsAResultButNothingIsNot() {
    assertThat(
            scripts.run(
                """
                do_async(function(p) return p ~= nil end, nil, print, 1)
                do_async(function() end, 1, print, 1)
                do_async(function() return nil, "no path" end, 1, print, 1)
                """))
        .containsExactly(
            "false",
            "nil\ttest.lua:2: the job returned no value",
            "nil\ttest.lua:3: the job returned no value: no path");
  }

  @Test
  void dataIsCopiedAtTheCallAndTheOwnersGlobalsAreNot() {
    assertThat(
            scripts.run(
                """
                secret = 1
                local data = {n = 1}
                do_async(function(p)
                  p.n = p.n + 1
                  return p.n .. " " .. tostring(secret or dim or orrery or storage or do_async)
                end, data, function(result) print(result, data.n) end)
                data.n = 10
                """))
        .containsExactly("2 nil\t10");
  }

  @ParameterizedTest
  @ValueSource(strings = {"lua51", "luajit"})
  void nilsCyclesSharingAndRegisteredMetatablesComeBack(String runtime) {
    assertThat(
            scripts
                .with("runtime", runtime)
                .run(
                    """
                    local Class = {}
                    core.register_portable_metatable("test:class", Class)
                    local ring, twice = {}, {}
                    ring.next = ring
                    core.handle_async(function(...) return ... end, function(...)
                      local r, hole, pair, same, known, unknown, v = ...
                      print(select("#", ...), hole, r.next == r, r ~= ring)
                      print(pair[1] == pair[2], pair[1] == same)
                      print(getmetatable(known) == Class, getmetatable(unknown), v:length())
                    end, ring, nil, {twice, twice}, twice, setmetatable({}, Class), setmetatable({}, {}),
                      vector.new(3, 0, 4), nil, nil)
                    """))
        .containsExactly("9\tnil\ttrue\ttrue", "true\ttrue", "true\tnil\t5");
  }

  @Test
  void handleAsyncMayGiveNothingAndAFailureGoesToListenersOnly() {
    Simulation simulation =
        scripts.start(
            """
            orrery.on_tick(function(tick)
              if tick > 1 then return end
              core.handle_async(function() error("boom") end, function() print("called") end)
              core.handle_async(function() end, function(...) print(select("#", ...)) end)
            end)
            """);
    List<Event.JobEnded> ends = new CopyOnWriteArrayList<>();
    simulation.listen(Event.JobEnded.class, end -> ends.add(end.value()));
    simulation.step();
    simulation.drain();
    simulation.close();

    assertThat(scripts.printed()).containsExactly("0");
    assertThat(ends)
        .extracting(end -> end.status() + " " + end.reason())
        .containsExactlyInAnyOrder("FAILED test.lua:3: boom", "DONE ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          local limit = 1 do_async(function() return limit end, nil, print) | the job function uses the local 'limit'
          local n = 1 core.handle_async(next, print)                  | the job function is a built-in
          local n do_async(f, {on = {function() return n end}}, print) | parameters.on[1] uses the local 'n'
          core.handle_async(f, print, 1, {co = coroutine.create(f)})  | argument 2.co is a coroutine
          do_async(f, {[coroutine.create(f)] = 1}, print)             | coroutine
          do_async(f, {dim.spawn('ant')}, print)                      | parameters[1] is
          do_async(f, print)                                          | the callback must be a function
          do_async('f', 1, print)                                     | the job must be a function
          do_async(f, 1, print, 0)                                    | 1
          do_async(f, ('x'):rep(5000), print)                         | orrery.lua.data-limit
          do_async(f, {{{{{{{}}}}}}}, print)                          | orrery.lua.data-depth
          for i = 1, 9 do do_async(f, ('x'):rep(2000), f):cancel() end for i = 1, 9 do do_async(f, ('x'):rep(2000), f) end | orrery.lua.backlog-limit
          for i = 1, 99 do do_async(f, 1, f) end                      | orrery.jobs.queue-limit
          """)
  void badCallIsRefusedAtItsLine(String call, String cause) {
    scripts.with("data-limit", "4KiB").with("data-depth", 5).with("backlog-limit", "10KiB");
    scripts.settings().set("orrery.jobs.queue-limit", "50");

    assertThat(
            scripts.run(
                """
                orrery.declare{kinds = {ant = {}}}
                function f() return 1 end
                print(pcall(function() %s end))
                """
                    .formatted(call)))
        .singleElement()
        .asString()
        .startsWith("false\ttest.lua:3: ")
        .contains(cause);
  }

  @Test
  void cancelStopsARunningJobAndFreesItsWorker() {
    assertThat(
            scripts
                .with("workers", 1)
                .with("job.timeout", "1h")
                .run(
                    """
                    local job = do_async(function() core.ipc_set("on", 1) while true do end end, 0, print)
                    local last = do_async(function() return "next" end, 0, print)
                    print(core.ipc_poll("on", 10000), job:cancel(), job:cancel())
                    orrery.on_stop(function() print(last:cancel()) end)
                    """))
        .containsExactly("true\ttrue\tfalse", "next", "false");
  }

  @Test
  void slowJobHoldsUpNoOther() {
    assertThat(
            scripts.run(
                """
                do_async(function() return core.ipc_poll("go", 20000) end, nil, print)
                local left = 50
                for i = 1, left do
                  do_async(function() return 1 end, nil, function()
                    left = left - 1
                    if left == 0 then core.ipc_set("go", true) end
                  end)
                end
                """))
        .containsExactly("true");
  }

  @Test
  void jobsCountTogetherThroughIpc() {
    assertThat(
            scripts
                .with("workers", 4)
                .run(
                    """
                    for i = 1, 8 do
                      core.handle_async(function()
                        for j = 1, 200 do
                          repeat local n = core.ipc_get("n") until core.ipc_cas("n", n, (n or 0) + 1)
                        end
                      end, function() end)
                    end
                    orrery.on_stop(function()
                      print(core.ipc_get("n"), core.ipc_poll("never", 1), core.get_async_threading_capacity())
                    end)
                    """))
        .containsExactly("1600\tfalse\t4");
  }

  @Test
  void randomDependsOnTheSeedAndTheJobAndNotOnTheWorker() {
    String script =
        "for i = 1, 20 do do_async(function() return math.random(1e9) end, nil, print, 1) end";

    List<String> draws = scripts.with("workers", 1).run(script);

    assertThat(draws).hasSize(20).doesNotHaveDuplicates();
    assertThat(scripts.with("workers", 4).run(script)).isEqualTo(draws);
    scripts.settings().seed(2);
    assertThat(scripts.run(script)).doesNotContainAnyElementsOf(draws);
  }

  @Test
  void tenThousandJobsEachEndExactlyOnce() {
    Simulation simulation =
        scripts
            .with("job.instructions", 50_000)
            .start(
                """
                local function work(i)
                  assert(i % 7 ~= 0, "seventh")
                  while i % 101 == 0 do end
                  return i
                end
                orrery.on_tick(function(tick)
                  if tick > 10 then return end
                  for i = 1000 * tick - 999, 1000 * tick do
                    local job = do_async(work, i, function() print(i) end, i % 10 == 1 and 1e6 or nil)
                    if i % 10 == 2 then job:cancel() end
                  end
                end)
                """);
    List<Event.JobEnded> ends = Collections.synchronizedList(new ArrayList<>());
    simulation.listen(Event.JobEnded.class, end -> ends.add(end.value()));
    simulation.step(10);
    simulation.runUntil(world -> world.pendingJobs() == 1000);
    simulation.close();

    ends.sort(Comparator.comparingLong(end -> end.job().value()));
    assertThat(ends.stream().map(Event.JobEnded::job).distinct()).hasSize(10_000);
    assertThat(ends.stream().map(Event.JobEnded::status).toList())
        .isEqualTo(IntStream.rangeClosed(1, 10_000).mapToObj(DoAsyncTest::endOf).toList());
    assertThat(scripts.printed().stream().map(Integer::valueOf).sorted().toList())
        .isEqualTo(
            IntStream.rangeClosed(1, 10_000)
                .filter(i -> endOf(i) != Outcome.Status.CANCELLED)
                .boxed()
                .toList());
  }

  private static Outcome.Status endOf(int job) {
    if (job % 10 == 1 || job % 10 == 2) {
      return Outcome.Status.CANCELLED;
    } else if (job % 7 == 0) {
      return Outcome.Status.FAILED;
    }
    return job % 101 == 0 ? Outcome.Status.TIMED_OUT : Outcome.Status.DONE;
  }
}
