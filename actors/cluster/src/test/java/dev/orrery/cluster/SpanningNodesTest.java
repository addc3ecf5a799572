package dev.orrery.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.orrery.Dimension;
import dev.orrery.DimensionBuilder;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.Kind;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.RandomStream;
import dev.orrery.ValueField;
import dev.orrery.WorldView;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Neighbourhood;
import dev.orrery.space.Space;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One dimension on the nodes of a real cluster. {@code SpanningTest} has the random models. */
class SpanningNodesTest {
  private static final GridSpace TOWN = Space.grid("town", 120, 10).wrapping();
  private static final IntField MET = Field.ofInt("met");
  private static final ValueField<String> DIARY = Field.ofValue("diary", String.class);
  private static final Kind PERSON = Kind.of("person", TOWN, MET, DIARY);

  @TempDir Path folder;

  /** By tick: the threads on which other nodes than the home have run zones. */
  private final Map<Long, Set<Thread>> helpers = new ConcurrentHashMap<>();

  /** How long each zone takes at the least, on the home and on a helper. */
  private volatile Duration atHome = Duration.ZERO;

  private volatile Duration away = Duration.ZERO;

  private Model model(Consumer<DimensionBuilder> more) {
    return Model.builder()
        .kinds(PERSON)
        .dimension(
            "town",
            d -> more.accept(d.zones(TOWN, 10, 2).onCreate(this::create).onTick(this::stroll)))
        .build();
  }

  private void create(Dimension dim) {
    for (int i = 0; i < 400; i++) {
      TOWN.moveTo(dim.spawn(PERSON), TOWN.randomCell(dim, dim.random("start")));
    }
  }

  private void stroll(Dimension dim) {
    RandomStream random = dim.random("stroll");
    for (Entity person : dim.shuffled(PERSON, random)) {
      TOWN.search(dim, PERSON).around(person, Neighbourhood.moore(2)).forEach(o -> o.add(MET, 1));
      TOWN.moveTo(person, TOWN.randomCellAround(person, Neighbourhood.moore(1), random));
    }
    boolean isHelper = Thread.currentThread().getName().startsWith("orrery-cluster");
    if (isHelper) {
      helpers
          .computeIfAbsent(dim.tick(), tick -> ConcurrentHashMap.newKeySet())
          .add(Thread.currentThread());
    }
    long start = System.nanoTime();
    while (System.nanoTime() - start < (isHelper ? away : atHome).toNanos()) {
      Thread.onSpinWait();
    }
  }

  private String hashAlone(long ticks) {
    atHome = Duration.ZERO;
    try (LocalSimulation alone = LocalSimulation.start(model(d -> {}))) {
      alone.step(ticks);
      return alone.snapshot().stateHash();
    }
  }

  private static Settings.Builder always(Settings.Builder settings) {
    return settings.threads(1).set("orrery.cluster.span-above", "always");
  }

  @Test
  void itFollowsTheNodesAsTheyJoinAndAreLost() {
    try (LocalNodes nodes =
        LocalNodes.of(model(d -> {}), always(LocalNodes.quickToGiveUp()).saveFolder(folder), 2)) {
      Simulation host = nodes.get(0);
      host.step(5);
      nodes.join();
      host.step(5);
      assertThat(helpers.get(5L)).hasSize(1);
      assertThat(helpers.get(10L)).hasSize(2);

      host.save().join();
      nodes.crash(nodes.get(1));
      host.step(5);

      assertThat(helpers.get(15L)).hasSize(1);
      assertThat(host.<String>read(WorldView::stateHash)).isEqualTo(hashAlone(15));
    }
  }

  @Test
  void byDefaultSlowTicksSpanNodesUntilThatProvesSlower() {
    atHome = Duration.ofMillis(5);
    away = Duration.ofMillis(60);
    try (LocalNodes nodes = LocalNodes.of(model(d -> {}), LocalNodes.settings().threads(1), 2)) {
      nodes.get(1).step(20);

      assertThat(helpers).containsKeys(3L, 18L).doesNotContainKeys(2L, 19L, 20L);
      assertThat(nodes.get(1).snapshot().stateHash()).isEqualTo(hashAlone(20));
    }
  }

  @Test
  void aDimensionWhoseTicksHaveBecomeShortComesHome() {
    atHome = Duration.ofMillis(40);
    try (LocalNodes nodes =
        LocalNodes.of(
            model(d -> {}),
            LocalNodes.settings().threads(1).set("orrery.cluster.span-above", "400ms"),
            2)) {
      nodes.get(0).step(2);
      atHome = Duration.ZERO;
      nodes.get(0).step(30);

      assertThat(helpers).containsKeys(3L, 18L).hasSize(16);
    }
  }

  @Test
  void theWatchdogShowsAHookThatIsStuckOnAHelper() {
    away = Duration.ofDays(1);
    Settings.Builder settings = always(LocalNodes.settings()).watchdogAfter(Duration.ofMillis(100));
    try (LocalNodes nodes = LocalNodes.of(model(d -> {}), settings, 2)) {
      Simulation host = nodes.get(0);
      host.resume();
      try {
        await()
            .untilAsserted(
                () -> assertThat(host.stalls().toString()).contains("SpanningNodesTest.stroll"));
      } finally {
        away = Duration.ZERO;
      }
    }
  }

  @Test
  void aDimensionWhoseValuesMayNotFitStaysOnOneNode() {
    // Each entity has the same text, which a copy might hold many times.
    String text = "x".repeat((int) (Runtime.getRuntime().maxMemory() / 2000));
    Model model =
        model(d -> d.onCreate(dim -> dim.all(PERSON).forEach(each -> each.set(DIARY, text))));
    try (LocalNodes nodes = LocalNodes.of(model, always(LocalNodes.settings()), 2)) {
      nodes.get(0).step(3);

      assertThat(helpers).isEmpty();
    }
  }

  @Test
  void aStartHookKeepsItOnTheNodeWhereThatHasRun() {
    Model model = model(d -> d.onStart(dim -> {}));
    try (LocalNodes nodes = LocalNodes.of(model, always(LocalNodes.settings()), 2)) {
      nodes.get(0).step(3);

      assertThat(helpers).isEmpty();
    }
  }
}
