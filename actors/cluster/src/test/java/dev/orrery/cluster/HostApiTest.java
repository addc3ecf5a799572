package dev.orrery.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.orrery.Command;
import dev.orrery.Dimension;
import dev.orrery.Field;
import dev.orrery.HookException;
import dev.orrery.Kind;
import dev.orrery.LongField;
import dev.orrery.Model;
import dev.orrery.Outcome;
import dev.orrery.OutcomeException;
import dev.orrery.Snapshot;
import dev.orrery.ValueList;
import dev.orrery.World;
import dev.orrery.WorldView;
import dev.orrery.lua.AsyncEngine;
import dev.orrery.lua.LuaCommand;
import dev.orrery.lua.LuaSource;
import dev.orrery.lua.LuaValue;
import dev.orrery.persistence.SaveInfo;
import dev.orrery.persistence.Saves;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.internal.host.SimulationHandle;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a host can do, on nodes that do not have the clock too. */
class HostApiTest {
  private static final LongField COUNT = Field.ofLong("count");

  @TempDir Path temp;

  record Note(ValueList<String> words) {}

  record Relay(Note note) implements Command<Void> {
    @Override
    public Void run(World world) {
      world.send("far", note);
      return null;
    }
  }

  record Throw(String dimension, boolean isRefusal) implements Command.InDimension<Void> {
    @Override
    public Void runIn(Dimension at) {
      throw isRefusal
          ? new NumberFormatException("not today")
          : new ArithmeticException("overflow");
    }
  }

  @Test
  void everyNodeHearsTheEventsOfOneJvmAndSeesItsWorld() {
    Model model = Realm.model();
    List<String> expected = new ArrayList<>();
    Simulation alone = Simulation.start(model, Settings.builder().build());
    Snapshot atThirty;
    try (alone) {
      alone.listen(Record.class, event -> expected.add(event.toString()));
      alone.step(30);
      atThirty = alone.snapshot();
    }
    List<List<String>> heard = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    try (LocalNodes nodes = LocalNodes.of(model, LocalNodes.settings(), 3)) {
      for (int node = 0; node < 3; node++) {
        List<String> own = heard.get(node);
        nodes.get(node).listen(Record.class, event -> own.add(event.toString()));
        assertThat(nodes.get(node).<Long>read(WorldView::tick)).isZero();
      }
      // As when each node runs the same program.
      List<CompletableFuture<Boolean>> runs =
          nodes.all().stream()
              .map(
                  node -> LocalNodes.inBackground(() -> node.runUntil(world -> world.tick() >= 30)))
              .toList();
      assertThat(runs).allMatch(CompletableFuture::join);
      Simulation far = nodes.get(2);
      assertThat(far.status()).isEqualTo(Simulation.Status.PAUSED);
      assertThat(far.snapshot().stateHash()).isEqualTo(atThirty.stateHash());
      assertThat(far.<Object>read(HostApiTest::summaryOf)).isEqualTo(summaryOf(atThirty));
      assertThatThrownBy(() -> far.read(world -> far.snapshot()))
          .isInstanceOf(IllegalStateException.class)
          .hasMessageContaining("from outside");

      nodes.get(1).close();
      ClusterNode.of(far).awaitEnd();
      assertThat(far.status()).isEqualTo(Simulation.Status.CLOSED);
      assertThat(far.snapshot().stateHash()).isEqualTo(alone.snapshot().stateHash());
      assertThat(far.submit(new Realm.Tax(1)).join().status()).isEqualTo(Outcome.Status.STOPPED);
      assertThatThrownBy(far::step).hasMessage("the simulation is closed");
    }
    assertThat(heard).allSatisfy(own -> assertThat(own).isEqualTo(expected));
  }

  @Test
  @SuppressWarnings("unchecked") // To smuggle in what is no value.
  void whatCannotTravelIsRefusedAtOnceAndFailuresKeepTheirWords() {
    Model model =
        Model.builder()
            .commands(Throw.class, Relay.class)
            .dimension("near", near -> {})
            .dimension(
                "far",
                far ->
                    far.variables(COUNT)
                        .onMessage(
                            Note.class,
                            (at, note) -> {
                              at.variables().add(COUNT, 1);
                              throw new ArithmeticException(note.words().get(0));
                            }))
            .build();
    try (LocalNodes nodes = LocalNodes.of(model, LocalNodes.settings(), 2)) {
      Simulation host = nodes.get(0);
      Note smuggled = new Note((ValueList<String>) (ValueList<?>) ValueList.of(new Object()));
      assertThatThrownBy(() -> host.send("far", smuggled))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContainingAll("cannot travel", "java.lang.Object");
      assertThatThrownBy(() -> host.submit(world -> null)).hasMessageContaining("must be a record");
      assertThatThrownBy(() -> host.executeLocal(world -> null))
          .hasMessageContaining("cannot travel");

      assertThat(host.submit(new Throw("far", true)).join().reason()).isEqualTo("not today");
      assertThatThrownBy(() -> nodes.get(1).execute(new Throw("far", false)))
          .isInstanceOf(OutcomeException.class)
          .hasMessage("java.lang.ArithmeticException: overflow")
          .cause()
          .hasStackTraceContaining("Throw.runIn");

      CompletableFuture<Outcome<Void>> failed = host.send("far", new Note(ValueList.of("oops")));
      host.step();
      assertThat(failed.join().status()).isEqualTo(Outcome.Status.FAILED);
      assertThat(failed.join().reason()).isEqualTo("java.lang.ArithmeticException: oops");
      assertThat(host.snapshot().dimension("far").variables().get(COUNT)).isZero();

      host.execute(new Relay(new Note(ValueList.of("boom"))));
      CompletableFuture<Outcome<Void>> waiting = host.send("far", new Note(ValueList.of("late")));
      assertThatThrownBy(host::step)
          .isInstanceOfSatisfying(
              HookException.class, failure -> assertThat(failure.dimension()).isEqualTo("far"))
          .hasMessageContaining("java.lang.ArithmeticException: boom");
      assertThat(waiting.join().status()).isEqualTo(Outcome.Status.STOPPED);
      assertThatThrownBy(ClusterNode.of(nodes.get(1))::awaitEnd).isInstanceOf(HookException.class);
      assertThat(nodes.get(1).status()).isEqualTo(Simulation.Status.FAILED);
      host.close();
    }
  }

  @Test
  void aDimensionThatMovesGetsTheIdsAndDrawsOfItsStartAgain() {
    Kind clerk = Kind.of("clerk", COUNT);
    List<Object> starts = new CopyOnWriteArrayList<>();
    Model model =
        Model.builder()
            .kinds(clerk)
            .dimension("near", near -> {})
            .dimension(
                "far",
                far ->
                    far.onTick(at -> at.spawn(clerk))
                        .onStart(
                            at ->
                                starts.add(
                                    List.of(at.spawn(clerk).id(), at.random("r").nextLong()))))
            .build();
    try (LocalNodes nodes = LocalNodes.of(model, LocalNodes.settings(), 2)) {
      nodes.get(0).step(3);
      String hash = nodes.get(0).snapshot().stateHash();

      nodes.leave(nodes.get(1));

      assertThat(starts).containsExactly(starts.get(0), starts.get(0));
      assertThat(nodes.get(0).snapshot().stateHash()).isEqualTo(hash);
    }
  }

  @Test
  void aStuckHookOnAnotherNodeIsNamedAndGivenUp() {
    CountDownLatch interrupted = new CountDownLatch(1);
    Model model =
        Model.builder()
            .dimension("near", near -> {})
            .dimension(
                "far",
                far ->
                    far.onTick(
                        "dig",
                        at -> {
                          try {
                            new CountDownLatch(1).await();
                          } catch (InterruptedException e) {
                            interrupted.countDown();
                          }
                        }))
            .build();
    try (LocalNodes nodes =
        LocalNodes.of(
            model,
            LocalNodes.settings()
                .watchdogAfter(Duration.ofMillis(100))
                .closeTimeout(Duration.ofMillis(500)),
            2)) {
      Simulation host = nodes.get(0);
      host.resume();
      await()
          .untilAsserted(
              () ->
                  assertThat(host.stalls())
                      .singleElement()
                      .asString()
                      .contains("dig", "far", "HostApiTest"));
      assertThatThrownBy(host::close).hasMessageContainingAll("gave up closing", "dig");
      await().until(() -> interrupted.getCount() == 0);
    }
  }

  @Test
  void aLuaCommandReachesAnEntityOnAnotherNode() {
    Kind crate = Kind.of("crate", COUNT);
    Model.Builder model =
        Model.builder()
            .kinds(crate)
            .dimension(
                "near",
                new AsyncEngine()
                        .script(
                            LuaSource.of(
                                "orders.lua",
                                """
                                orrery.declare { commands = { double = function(id)
                                  world.set(id, "count", 2 * world.get(id, "count"))
                                  return world.get(id, "count")
                                end } }
                                """))
                    ::attachTo)
            .dimension("far", far -> far.onCreate(at -> at.spawn(crate).set(COUNT, 21)));
    try (LocalNodes nodes = LocalNodes.of(model.build(), LocalNodes.settings(), 2)) {
      assertThat(nodes.get(1).execute(new LuaCommand("double", LuaValue.of("1:1"))).as(Long.class))
          .isEqualTo(42);
    }
  }

  @Test
  void aSaveOpensOnAnyOtherNumberOfNodes() {
    Model model = Realm.model();
    Settings.Builder alone = Settings.builder().saveFolder(temp.resolve("alone"));
    Path shared = temp.resolve("shared by névé");
    for (int count : new int[] {3, 0, 2, 1}) {
      Simulation expected = Simulation.start(model, alone.build());
      try (expected) {
        expected.step(7);
      }
      if (count == 0) {
        try (Simulation oneJvm =
            Simulation.start(model, Settings.builder().saveFolder(shared).build())) {
          oneJvm.step(7);
        }
      } else {
        try (LocalNodes nodes =
            LocalNodes.of(
                model,
                LocalNodes.settings().saveFolder(shared).saveEveryTicks(2).keepSaves(1),
                count)) {
          nodes.get(count - 1).step(7);
          assertThatThrownBy(
                  () -> Simulation.start(model, Settings.builder().saveFolder(shared).build()))
              .hasMessageContaining("in use");
        }
      }
      try (Saves saves = Saves.in(shared)) {
        assertThat(saves.loadNewest(model).orElseThrow().stateHash())
            .as("after %s nodes", count)
            .isEqualTo(expected.snapshot().stateHash());
      }
    }
  }

  @Test
  void eachNodeWritesOnlyWhatHasChangedAndAnOldSaveIsUpgraded() {
    Kind stone = Kind.of("stone", COUNT);
    Supplier<Model.Builder> quarries =
        () ->
            Model.builder()
                .kinds(stone)
                .dimensionType(
                    "quarry",
                    type ->
                        type.onCreate(
                            at ->
                                IntStream.range(0, 50_000)
                                    .forEach(
                                        i ->
                                            at.spawn(stone)
                                                .set(COUNT, at.random("size").nextLong()))))
                .dimension("a", "quarry")
                .dimension("b", "quarry");
    try (LocalNodes nodes =
        LocalNodes.of(quarries.get().build(), LocalNodes.settings().saveFolder(temp), 2)) {
      SaveInfo first = Saves.in(temp).info(1);
      nodes.get(1).step();
      SaveInfo second = nodes.get(1).save().join();
      assertThat(first.entities()).isEqualTo(100_000);
      assertThat(second.bytesWritten()).isLessThan(first.bytesWritten() / 100);
      assertThat(temp)
          .isDirectoryContaining("glob:**/save-000001-002.lz4")
          .isDirectoryContaining("glob:**/save-000001-003.lz4");
    }
    Model next =
        quarries
            .get()
            .version(
                2,
                changes ->
                    changes.migrate((world, retired) -> world.in("b", at -> at.spawn(stone))))
            .build();
    try (LocalNodes nodes = LocalNodes.of(next, LocalNodes.settings().saveFolder(temp), 2)) {
      assertThat(nodes.get(1).<Integer>read(world -> world.dimension("b").count(stone)))
          .isEqualTo(50_001);
    }
  }

  private static List<Object> summaryOf(WorldView world) {
    return List.of(
        world.count(Realm.PEDLAR),
        world.pendingJobs(),
        world.scores("sales").top(6),
        world.shared().get(Realm.TREASURY),
        world.dimensions().stream()
            .map(
                at ->
                    List.of(
                        at.name(),
                        at.count(Realm.PEDLAR),
                        world.stateHash(at.name()),
                        at.variables().get(Realm.TAKINGS)))
            .toList());
  }

  @Test
  void travellersDoNotPassThroughTheClocksNode() {
    try (LocalNodes nodes = LocalNodes.of(Realm.model(), LocalNodes.settings(), 3)) {
      Simulation clock = nodes.get(0);
      clock.send("town-1", new Realm.Caravan(1, 2_000_000, "town-2"));
      clock.step();
      assertThat(SimulationHandle.of(clock).shards().nodes())
          .hasSize(3)
          .allMatch(node -> node.bytesSent() + node.bytesReceived() < 500_000);
      assertThat(clock.snapshot().dimension("town-2").all(Realm.PEDLAR))
          .anyMatch(pedlar -> pedlar.get(Realm.CARGO) != null);
    }
  }
}
