package dev.orrery.samples.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.samples.bot.Bot;
import dev.orrery.samples.bot.Mirror;
import dev.orrery.samples.bot.Swarm;
import dev.orrery.samples.server.SavedWorld;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * Bots play on a server while some misbehave, its mod is reloaded, and it is killed. Their mirrors
 * are held to the saved world, and their receipts to the ledger.
 */
class ServerScenarioTest {
  private static final int BOTS = Integer.getInteger("scenario.bots", 12);
  private static final int SECONDS = Integer.getInteger("scenario.seconds", 6);
  private static final int KILLS = Integer.getInteger("scenario.kills", 1);

  /** Each life of the server is cut into so many stretches, with a comparison between each two. */
  private static final int STRETCHES = SECONDS < 60 ? 2 : 4;

  private static final int RANGE = (int) (15 * Math.sqrt(BOTS));
  private static final int TICKS_A_SECOND = 20;
  private static final Path MODS =
      Path.of(System.getProperty("project.root"))
          .resolve("samples/apps/src/main/resources/dev/orrery/samples/server/mods");

  /** It writes the tick into a cell, which shows whether this version still runs. */
  private static final String CHANGE =
      "orrery.on_tick(function(tick) dim.set_cell('walls', 0, 9, 4 + tick % 100) end)\n";

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path folder;

  private final Queue<String> receipts = new ConcurrentLinkedQueue<>();
  private final List<String> mismatches = new ArrayList<>();
  private final Map<String, Double> totals = new TreeMap<>();
  private ServerProcess server;
  private volatile int port;
  private boolean isChanged;

  @AfterEach
  void endServer() throws InterruptedException {
    if (server != null) {
      server.jvm().kill();
    }
  }

  @Test
  @Timeout(value = 1, unit = TimeUnit.HOURS)
  void mirrorsEqualTheWorldAndEachPurchaseIsBilledOnce() throws Exception {
    copyMods();
    start();
    server.obey("worldborder set " + (2 * RANGE + 64));
    server.obey("time set night");
    try (Swarm swarm = Swarm.start("c", BOTS, BOTS / 4, () -> port, RANGE, receipts::add)) {
      for (int life = 0; life <= KILLS; life++) {
        for (int stretch = 1; stretch <= STRETCHES; stretch++) {
          play(SECONDS * TICKS_A_SECOND / (KILLS + 1) / STRETCHES);
          if (stretch < STRETCHES) {
            compare(swarm);
            swarm.bots().forEach(Bot::play);
          }
          if (life == KILLS / 2 && stretch == 1) {
            reloadMod();
          }
        }
        if (life < KILLS) {
          killAndRestart();
        }
      }
      long gems = compare(swarm).gems();
      server.until(() -> server.metrics().get("orrery_outbox_backlog{outbox=\"billing\"}") == 0);
      noteMetrics();
      port = 0;
      server.jvm().type("stop\n");
      assertThat(server.jvm().awaitExit()).isZero();
      noteLog();
      report(swarm);

      assertThat(mismatches).isEmpty();
      checkLedger(gems);
      assertThat(swarm.counts().get("login ok")).isGreaterThanOrEqualTo(BOTS * (KILLS + 1L));
    }
  }

  private void copyMods() throws IOException {
    try (Stream<Path> files = Files.walk(MODS)) {
      for (Path file : files.toList()) {
        Files.copy(file, folder.resolve("mods").resolve(MODS.relativize(file)));
      }
    }
  }

  private void start() throws IOException {
    // A short run is mostly starts, which are quicker without the optimising compiler.
    List<String> options = List.of("-Xmx1g", "-XX:TieredStopAtLevel=" + (SECONDS < 30 ? 1 : 4));
    String[] words = Result.arguments("server --listen 0 --inspect 0 --save-dir world --mods mods");
    server = new ServerProcess(Jvm.start(folder, options, Launcher.class, words));
    port = server.port();
  }

  private void killAndRestart() throws Exception {
    noteMetrics();
    // Just after a charge, so that its acknowledgement is likely to be lost.
    Path ledger = folder.resolve("world/ledger.txt");
    long size = Files.size(ledger);
    Launches.soon().until(() -> Files.size(ledger) > size);
    port = 0;
    server.jvm().kill();
    noteLog();
    long start = System.nanoTime();
    start();
    add("seconds of restarts", (System.nanoTime() - start) / 1e9);
  }

  private void play(int ticks) throws Exception {
    long start = System.nanoTime();
    double first = server.metrics().get("orrery_world_tick");
    // The ticks cannot end much sooner, and polling all the while would load the server.
    server.jvm().process().waitFor(1000L * ticks / TICKS_A_SECOND, TimeUnit.MILLISECONDS);
    server.until(() -> server.metrics().get("orrery_world_tick") >= first + ticks);
    add("ticks of play", server.metrics().get("orrery_world_tick") - first);
    add("seconds of play", (System.nanoTime() - start) / 1e9);
  }

  /** The broken version stays in the folder, so later starts must run the world's own copy. */
  private void reloadMod() throws IOException {
    Path init = folder.resolve("mods/terrain/init.lua");
    String changed = Files.readString(init) + CHANGE;
    Files.writeString(init, changed);
    assertThat(server.obey("mod reload terrain")).isEqualTo("Reloaded terrain");
    isChanged = true;
    Files.writeString(init, Files.readString(MODS.resolve("terrain/init.lua")) + "error('oops')\n");
    assertThat(server.obey("mod reload terrain")).startsWith("error: ").contains("oops");
  }

  /** The bots first come to rest, since a log-in changes even a frozen world. */
  private SavedWorld compare(Swarm swarm) throws Exception {
    scenesOf(swarm);
    assertThat(server.obey("tick freeze")).startsWith("Frozen");
    List<Mirror.Scene> scenes = scenesOf(swarm);
    assertThat(server.obey("save")).startsWith("Saved");
    SavedWorld saved = SavedWorld.newestIn(folder.resolve("world"));
    server.obey("tick unfreeze");
    for (int i = 0; i < BOTS; i++) {
      String name = swarm.bots().get(i).name();
      Mirror.Scene expected = saved.around(name);
      if (!expected.equals(scenes.get(i))) {
        mismatches.add("%s saw %s, and not %s".formatted(name, scenes.get(i), expected));
      }
      add("mirrors compared", 1);
      add("mirrors outside the overworld", expected.dimension().equals("overworld") ? 0 : 1);
      add("entities compared", expected.entities().size());
      add("walls compared", expected.walls().size());
    }
    if (isChanged) { // Unless a bot has dug the cell since the mod's hook in that tick.
      assertThat(saved.overworldCell(0, 9)).isIn(0, (int) (4 + saved.world().tick() % 100));
      add("signs of the changed mod", Math.signum((double) saved.overworldCell(0, 9)));
    }
    return saved;
  }

  private static List<Mirror.Scene> scenesOf(Swarm swarm) throws Exception {
    List<CompletableFuture<Mirror.Scene>> looks = swarm.bots().stream().map(Bot::rest).toList();
    List<Mirror.Scene> scenes = new ArrayList<>();
    for (CompletableFuture<Mirror.Scene> look : looks) {
      scenes.add(look.get(2, TimeUnit.MINUTES));
    }
    return scenes;
  }

  /** Gems come only from the shop, so their sum also shows that no trade made or lost one. */
  private void checkLedger(long gemsInTheWorld) throws IOException {
    List<String> lines = Files.readAllLines(folder.resolve("world/ledger.txt"));
    long gems = 0;
    for (String line : lines) {
      String[] words = line.split("[ :]", -1);
      gems += Long.parseLong(words[4]);
      assertThat(new BigDecimal(words[5]))
          .isEqualTo(new BigDecimal("0.99").multiply(new BigDecimal(words[4])));
    }
    assertThat(lines.stream().map(line -> line.split(" ", 2)[1]).sorted().toList())
        .isNotEmpty()
        .doesNotHaveDuplicates()
        .isEqualTo(receipts.stream().sorted().toList());
    assertThat(gems).isEqualTo(gemsInTheWorld);
    assertThat(totals.get("signs of the changed mod")).isPositive();
  }

  private void noteMetrics() throws IOException {
    server
        .metrics()
        .forEach(
            (name, value) -> {
              if (name.matches("orrery_tick(s_|_duration|_overruns|_job_wait|_between).*")
                  && !name.endsWith("_max")) {
                add(name, value);
              }
            });
  }

  private void noteLog() throws IOException {
    String log = server.jvm().err();
    assertThat(log).doesNotContain("ERROR", "A connection failed");
    add("clients dropped", log.lines().filter(line -> line.startsWith("Dropped")).count());
    add("bills that came again", log.lines().filter(line -> line.contains("came again")).count());
  }

  private void add(String what, Number amount) {
    totals.merge(what, amount.doubleValue(), Double::sum);
  }

  private void report(Swarm swarm) {
    add("ticks a second", totals.get("ticks of play") / totals.get("seconds of play"));
    add("mismatches", mismatches.size());
    add("purchases", receipts.size());
    swarm.counts().forEach((what, count) -> add("bots: " + what, count));
    totals.forEach((what, n) -> System.out.printf(Locale.ROOT, "%-56s %.2f%n", what, n));
  }
}
