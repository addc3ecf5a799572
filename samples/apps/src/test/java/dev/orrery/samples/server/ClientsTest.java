package dev.orrery.samples.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.samples.bot.Link;
import dev.orrery.samples.bot.Mirror;
import dev.orrery.samples.server.net.Limits;
import dev.orrery.samples.server.net.LineServer;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The protocol, over real sockets. */
class ClientsTest {
  private static final Duration SHORT = Duration.ofMillis(300);
  private static final Duration LONG = Duration.ofMinutes(1);

  private final List<String> log = new CopyOnWriteArrayList<>();
  private final List<Link> links = new ArrayList<>();
  private final Simulation world =
      Simulation.start(new Server(0).model(), Settings.builder().tickRate(200).build());
  private LineServer network;

  private void listen(Limits limits) throws IOException {
    run("gamerule doMobSpawning false");
    network = new LineServer(0, limits, log::add);
    Clients.serve(world, network);
    world.resume();
  }

  @AfterEach
  void stop() throws IOException {
    for (Link link : links) {
      link.close();
    }
    network.close();
    world.close();
  }

  private static ConditionFactory soon() {
    return await().atMost(LONG).pollInterval(Duration.ofMillis(5));
  }

  private String run(String line) {
    return world.execute(new ConsoleLine(line));
  }

  private Link connect() throws IOException {
    Link link = new Link(network.port());
    links.add(link);
    return link;
  }

  private Link logIn(String name) throws IOException {
    Link link = connect();
    assertThat(link.ask("login " + name)).startsWith("ok ");
    return link;
  }

  private static Map<String, String> seen(Link link, String name) throws IOException {
    return link.sync().entities().values().stream()
        .filter(entity -> name.equals(entity.get("name")))
        .findAny()
        .orElse(Map.of());
  }

  @Test
  void othersSeeAPlayerDigBuildWalkAndLeave() throws IOException {
    listen(Limits.DEFAULT);
    Link zoe = logIn("Zoë");
    Link bob = logIn("bob");
    assertThat(bob.sync().walls()).containsEntry(new Mirror.Cell(0, -4), 1);

    assertThat(zoe.ask("build 1 1")).isEqualTo("refused Zoë has too little stone");
    assertThat(zoe.ask("dig 8 -4")).isEqualTo("refused that is more than 5 cells away");
    assertThat(zoe.ask("dig 0 -4")).isEqualTo("ok stone");
    assertThat(zoe.ask("build 1 -4")).isEqualTo("refused there is a wall already");
    assertThat(zoe.ask("build 1 1\r")).isEqualTo("ok");
    assertThat(bob.sync().walls())
        .containsKey(new Mirror.Cell(1, 1))
        .doesNotContainKey(new Mirror.Cell(0, -4));

    assertThat(zoe.ask("walk 0 3")).isEqualTo("ok");
    soon().untilAsserted(() -> assertThat(seen(bob, "Zoë")).containsEntry("z", "3.0"));
    assertThatThrownBy(() -> zoe.ask("quit")).hasMessage("bye goodbye");
    soon().until(() -> seen(bob, "Zoë").isEmpty());
  }

  @Test
  void tradeHappensWhollyOrNotAtAllAndOnlyOnce() throws IOException {
    listen(Limits.DEFAULT);
    Link ada = logIn("ada");
    Link bob = logIn("bob");
    ada.ask("buy 1 4 gem");
    ada.ask("offer 2 gem for 5 stone");
    String accept = "accept ada 2 gem for 5 stone";

    assertThat(bob.ask(accept)).isEqualTo("refused bob has too little stone");
    assertThat(seen(bob, "ada"))
        .containsEntry("items", "gem:4")
        .containsEntry("offer", "gem:2/stone:5");
    bob.ask("buy 1 10 stone");
    assertThat(bob.ask("accept ada 3 gem for 5 stone")).endsWith("makes no such offer");
    assertThat(bob.ask(accept)).isEqualTo("ok");
    assertThat(bob.ask(accept)).endsWith("makes no such offer");
    assertThat(seen(bob, "ada")).containsEntry("items", "gem:2,stone:5");
    assertThat(seen(ada, "bob")).containsEntry("items", "gem:2,stone:5");
  }

  @Test
  void repeatedOrderIsBilledOnceEvenFromAnotherConnection() throws IOException {
    listen(Limits.DEFAULT);
    Link first = logIn("ada");
    assertThat(first.ask("buy 7 3 gem")).isEqualTo("ok 2.97");
    Link second = connect();

    assertThat(second.ask("login ada")).endsWith(" 7");
    assertThatThrownBy(first::reply).hasMessage("bye you have logged in from elsewhere");
    assertThat(second.ask("buy 7 3 gem")).isEqualTo("ok 2.97");
    assertThat(second.ask("buy 7 4 gem")).endsWith("must be above 7");
    assertThat(second.ask("buy 8 1 ore")).isEqualTo("refused the shop sells no ore");
    assertThat(seen(second, "ada")).containsEntry("items", "gem:3");
    assertThat(world.backlog(Shop.OUTBOX)).isOne();
  }

  @Test
  void bannedPlayerIsToldAndKeptOut() throws IOException {
    listen(Limits.DEFAULT);
    Link ada = logIn("ada");
    run("ban ada eggs");

    assertThatThrownBy(ada::reply).hasMessage("bye you have been removed from the game");
    assertThat(connect().ask("login ada")).startsWith("refused ada may not join");
  }

  @Test
  void rubbishFailsOnlyItsSenderAndStaysOnItsLine() throws IOException {
    listen(Limits.DEFAULT);
    Link good = logIn("ada");
    Link bad = connect();

    assertThat(bad.ask("dig 0 0")).isEqualTo("error log in first");
    assertThat(bad.ask("login a\rok"))
        .isEqualTo("error the line has the control character <U+000D>");
    assertThat(bad.ask("login a=b")).startsWith("error PLAYER must be");
    assertThat(bad.ask("help")).startsWith("ok login PLAYER; walk X Z; ");
    for (int i = 0; i < 20; i++) {
      bad.write(new byte[] {(byte) 0xff, '\n'});
      assertThat(bad.reply()).isEqualTo("error the line is not UTF-8");
    }
    assertThatThrownBy(bad::reply).hasMessage("bye too many errors");
    Link endless = connect();
    endless.write("x".repeat(1024).getBytes(UTF_8));
    assertThatThrownBy(endless::reply).hasMessage("bye a line is longer than 1024 bytes");
    assertThat(good.ask("dig 0 -4")).isEqualTo("ok stone");
    assertThat(log).isEmpty();
  }

  @Test
  void connectionsAreLimitedAndAnIdleOneLosesItsPlace() throws IOException {
    listen(new Limits(1, Duration.ofSeconds(1), LONG));
    Link idle = connect();

    assertThatThrownBy(connect()::reply).hasMessage("bye the server is full");
    assertThatThrownBy(idle::reply).hasMessage("bye you took too long to log in");
    assertThat(connect().ask("help")).startsWith("ok");
  }

  @Test
  void clientThatStopsReadingIsDroppedAndStallsNobody() throws IOException {
    listen(new Limits(10, LONG, SHORT));
    logIn("deaf");
    Link ada = logIn("ada");

    for (int turn = 0; log.isEmpty(); turn++) {
      run("wall " + (turn % 2 == 0 ? "add" : "remove") + " overworld -16 1 16 16");
      assertThat(ada.sync().walls().containsKey(new Mirror.Cell(9, 9))).isEqualTo(turn % 2 == 0);
    }

    assertThat(log).containsExactly("Dropped a client that had stopped reading.");
    soon().until(() -> seen(ada, "deaf").isEmpty());
  }

  @Test
  void clientThatReadsAgainIsCaughtUp() throws IOException {
    listen(new Limits(10, LONG, LONG));
    Link slow = logIn("slow");
    Link ada = logIn("ada");
    int unread = 5000;
    slow.write(("help\n".repeat(unread) + "dig 0 -4\n").getBytes(UTF_8));
    for (int turn = 0; turn < 50; turn++) {
      run("wall add overworld " + (turn % 16) + " " + (turn / 4) + " 16 16");
      ada.sync();
    }

    assertThat(ada.ask("dig 0 -4")).as("the slow client's line waits").isEqualTo("ok stone");
    for (int i = 0; i < unread; i++) {
      slow.reply();
    }
    assertThat(slow.reply()).isEqualTo("refused there is no wall");
    assertThat(slow.sync()).isEqualTo(ada.sync());
  }

  @Test
  void slainMobLeavesABoneForThePlayer() throws IOException {
    listen(Limits.DEFAULT);
    Link ada = logIn("ada");
    world.executeLocal(
        all -> {
          all.visit(Server.OVERWORLD, dim -> new Point(1, 0).place(dim.spawn(Mobs.MOB)));
          return true;
        });

    soon().untilAsserted(() -> assertThat(seen(ada, "ada")).containsEntry("items", "bone:1"));
  }
}
