package dev.orrery.samples.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigSyntax;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Drives the server in a JVM of its own, through standard input, as an operator would. */
class ServerConsoleTest {
  /** So slow that the world stands at one tick while a script runs. */
  private static final String[] STILL = {"--tick-rate", "0.001", "--bots", "0"};

  /** A line, and its reply. */
  private static final String SESSION =
      """
      time set day => Day 0, time 1000 of 24000
      time add 1d => Day 1, time 1000 of 24000
      time set 500 => Day 1, time 500 of 24000
      time daylength 2400 => Day 1, time 50 of 2400
      time freeze => Day 1, time 50 of 2400, frozen
      time query daytime => The time is 50
      gamerule mobcap 3 => mobCap = 3
      gamerule mobCap => mobCap = 3
      weather rain 5s => Weather: rain for 100 ticks
      weather thunder => Weather: thunder for 6000 ticks
      worldborder center 1.5 -2 => Border: 128 wide around 1.5 -2
      worldborder add -28 => Border: 100 wide around 1.5 -2
      worldborder set 50 200 => Border: 100 wide around 1.5 -2, moving to 50 in 200 ticks
      setworldspawn end 1 2 => Spawn point: end at 1 2
      schedule dawn at 900 time set day => Scheduled dawn at tick 900: time set day
      schedule clear dawn => Cancelled dawn
      schedule list => Scheduled: none
      whitelist on => The whitelist is on
      join p-1 => error: p-1 may not join: not on the allow list
      whitelist add p-1 => p-1 is now on the whitelist
      whitelist list => Whitelist (on): p-1
      join p-1 => Connected p-1 as entity 2:2 in end
      tp p-1 nether 3 4 => Teleported p-1 to nether at 3 4
      ban p-1 too many eggs => Banned p-1: too many eggs
      list => Players: none
      join p-1 => error: p-1 may not join: banned: too many eggs
      pardon p-1 => p-1 is no longer banned
      banlist => Bans: none
      whitelist remove p-1 => p-1 is no longer on the whitelist
      op p-1 => p-1 is now an operator
      oplist => Operators: p-1
      join p-1 => Connected p-1 as entity 2:2 in nether
      deop p-1 => p-1 is no longer an operator
      tempban p-2 10 => Banned p-2 until tick 11
      scoreboard objectives add laps dummy => Added objective laps
      scoreboard objectives list => Objectives: deaths, kills, laps, packets, uptime
      scoreboard players set p-1 laps 5 => p-1 has 5 in laps
      scoreboard players add p-1 laps 3 => p-1 has 8 in laps
      scoreboard players remove p-1 laps 1 => p-1 has 7 in laps
      scoreboard players reset p-1 => Scores of p-1 reset: laps
      scoreboard players get p-1 laps => p-1 has no score in laps
      scoreboard players list p-1 => Scores: none
      scoreboard objectives remove laps => Removed objective laps
      team add red => Added team red
      team join red p-1 => p-1 is now in team red
      team list red => Team red (0 kills): p-1
      team leave p-1 => p-1 is no longer in a team
      team remove red => Removed team red
      dimension add moon => Added dimension moon
      portal add overworld moon 5 5 => Opened a portal from overworld to moon at 5 5
      portal remove moon overworld => Closed the portal from moon to overworld
      wall add moon 4 2 -1 2.4 => Walled 6 by 1 cells in moon
      wall remove moon 0 0 1 9 => Cleared 2 by 10 cells in moon
      dimension remove nether => Removed dimension nether
      dimension list => Dimensions: overworld, end, moon
      tp p-1 moon => Teleported p-1 to moon at 1 2
      leave p-1 => Disconnected p-1
      commandblock remove overworld clock => Removed block clock from overworld
      commandblock list => Command blocks: none
      """;

  /** A line, and the start of its error. */
  private static final String MISTAKES =
      """
      tiem set 5 => there is no command "tiem"; did you mean time?
      xyzzy => there is no command "xyzzy"; type help
      save => there is nowhere to save; start the server with --save-dir DIR
      stop now => usage: stop
      time set dusk => TIME must be a number of ticks, day, noon, night or midnight, not "dusk"
      time set 24000 => the time of day must be from 0 to 23999
      time set 4294967296 => TIME must be at most
      time add 9223372036854775807d => TICKS must be a whole number
      gamerule mobCap true => game rule mobCap takes a whole number from 0 to 1000, not "true"
      gamerule gravity 1 => there is no game rule "gravity"; there are borderDamage,
      weather snow => usage: weather [query]; weather clear|rain|thunder [TICKS]
      weather rain 0 => TICKS must be a whole number of ticks, 1 or more
      worldborder set NaN => SIZE must be a number
      worldborder set 1,5 => SIZE must be a number
      worldborder add -500 => the border's size must be 0 or more
      setworldspawn moon 0 0 => there is no dimension "moon"
      schedule a in 5 wether rain => there is no command "wether"; did you mean weather?
      schedule a in 5 gamerule mobCap x => game rule mobCap takes
      schedule a in 5 status => only the console itself can run "status"
      schedule clear a => nothing is scheduled as "a"
      commandblock add end a 5 time => usage: time query
      whitelist add @a => PLAYER must be up to 64 letters
      pardon p-1 => p-1 is not banned
      op => usage: op PLAYER
      scoreboard => usage: scoreboard objectives|players ...; see help scoreboard
      scoreboard players add p-1 laps 1 => there is no objective "laps"
      scoreboard players set p-1 kills 1.5 => N must be a whole number
      scoreboard objectives add kills => there is already an objective "kills"
      scoreboard objectives remove kills => the server keeps kills itself
      team join red p-1 => there is no team "red"
      join p-1 => p-1 is in the game already
      tp p-2 end => there is no player "p-2"
      tp p-1 moon 1 1 => there is no dimension "moon"
      tp p-1 end 1 => usage: tp PLAYER DIMENSION [X Z]
      walk p-2 1 1 => there is no player "p-2"
      wall add moon 0 0 1 1 => there is no dimension "moon"
      wall add end 0 0 1 x => Z2 must be a number
      wall add end 0 0 1024 1 => the box must be at most 1024 cells each way
      map p-2 => there is no player "p-2"
      dimension remove overworld => the overworld cannot be removed
      say a\rstop => the line has the control character <U+000D>
      ban p-1 \033[2K => the line has the control character <U+001B>
      """;

  @TempDir Path folder;
  private Jvm server;

  @AfterEach
  void endTheServer() {
    server.process().destroyForcibly();
  }

  private void start(String... options) throws IOException {
    String[] args = Stream.concat(Stream.of("server"), Stream.of(options)).toArray(String[]::new);
    server = Jvm.start(folder, List.of("-Dfile.encoding=US-ASCII"), Launcher.class, args);
  }

  private void awaitOutput(String text) {
    await()
        .atMost(Duration.ofSeconds(60))
        .untilAsserted(() -> assertThat(server.out()).contains(text));
  }

  /** Ends the input with a stop that has no newline, and gives all replies before its own. */
  private List<String> stop() throws Exception {
    server.type("stop");
    server.process().getOutputStream().close();
    assertThat(server.awaitExit()).isZero();
    assertThat(server.err()).doesNotContain("\tat ", "Exception", "input has ended");
    assertThat(server.out()).contains("Stopping the server");
    return server
        .out()
        .lines()
        .filter(line -> !line.startsWith("[tick "))
        .takeWhile(line -> !line.equals("Stopping the server"))
        .toList();
  }

  private Config report() throws IOException {
    List<String> lines = server.out().lines().toList();
    return ConfigFactory.parseString(
        lines.get(lines.size() - 1), ConfigParseOptions.defaults().setSyntax(ConfigSyntax.JSON));
  }

  private static List<String> column(String script, int index) {
    return Stream.of(script.split("\n")).map(row -> row.split(" => ")[index]).toList();
  }

  @Test
  void pipedCommandsAreAnsweredInOrderAndStopReports() throws Exception {
    start(STILL);
    server.type(String.join("\n", column(SESSION, 0)) + "\n");

    assertThat(stop()).containsExactlyElementsOf(column(SESSION, 1));
    assertThat(server.out()).containsPattern("state hash +\\p{XDigit}{16} \\(seed 1\\)\\R$");
  }

  @Test
  void eachMistakeGetsOneLineAndChangesNothing() throws Exception {
    start(STILL);
    server.type("join p-1\nstatus\n" + String.join("\n", column(MISTAKES, 0)) + "\n");
    server.type("say " + "x".repeat(1_000_000) + "\n");
    server.process().getOutputStream().write(new byte[] {'o', 'p', ' ', (byte) 0xe9, '\n'});
    server.type("status\n");

    List<String> replies = stop();
    List<String> status =
        replies.stream().skip(1).takeWhile(line -> !line.startsWith("error: ")).toList();
    List<String> errors = new ArrayList<>(column(MISTAKES, 1));
    errors.addAll(List.of("the line is longer than 1000 characters", "the line is not UTF-8"));
    assertThat(status)
        .anyMatch(line -> line.contains("State hash: "))
        .anyMatch(line -> line.contains("overworld: players 1"));
    assertThat(replies).endsWith(status.toArray(String[]::new));
    assertThat(replies.subList(1 + status.size(), replies.size() - status.size()))
        .zipSatisfy(errors, (reply, start) -> assertThat(reply).startsWith("error: " + start));
  }

  @Test
  void untidyInputMeansWhatTidyInputDoes() throws Exception {
    start(STILL);
    server.type(
        "\uFEFF  TIME \t Set\u00A0NOON \r\n\r\n \t\n# a note\n/op Zoe\u0308\r\nop 玩家\nOpList\n");
    server.type("say " + "x".repeat(996) + "\r\n");

    assertThat(stop())
        .containsExactly(
            "Day 0, time 6000 of 24000",
            "Zoë is now an operator",
            "玩家 is now an operator",
            "Operators: Zoë, 玩家",
            "Sent as the server");
  }

  @Test
  void runningWorldReportsChatTripsDeathsAndScheduledLines() throws Exception {
    start("--bots", "0", "--tick-rate", "200", "--json");
    server.type(
        "gamerule doMobSpawning false\n"
            + "join p-1\n"
            + "chat p-1 /weather rain\n"
            + "chat p-1 hello there\n"
            + "op p-1\n"
            + "chat p-1 /weather thunder 9\n");
    server.type("schedule a in 3 say later\nschedule b in 3 scoreboard players add x laps 1\n");
    server.type("commandblock add end b-1 2 tp p-2 end\ndimension remove nether\nwalk p-1 10 0\n");
    awaitOutput("] p-1 could not reach nether");
    server.type("tp p-1 end 500 0\n");
    awaitOutput("] p-1 was caught outside the border in end");
    server.type("scoreboard players list\nportal list\n");

    assertThat(stop())
        .contains(
            "  p-1 has 1 in deaths",
            "  received has 4 in packets",
            "  overworld to nether at 10 0");
    assertThat(server.out())
        .contains(
            "] p-1 joined the game",
            "] p-1 is not an operator",
            "] <p-1> hello there",
            "] /weather thunder 9: Weather: thunder for 9 ticks",
            "] (server) later",
            "] scheduled b: error: there is no objective",
            "] block b-1: error: there is no player");
    assertThat(report().getLong("results.deaths")).isOne();
    assertThat(report().getLong("teleports.returned")).isOne();
  }

  @Test
  void playerFindsAWayRoundAWallThatTheMapShows() throws Exception {
    start("--bots", "0", "--tick-rate", "200");
    server.type("join p-1\nwall add overworld 3 -1 3 9\nmap p-1\nwalk p-1 6 0\n");
    awaitOutput("] p-1 found a way to 6 0 in 6 steps");

    assertThat(stop()).contains("  ..........O.........@..#......O..........");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "there is no SIGTERM")
  void serverOutlivesItsInputUntilASignal() throws Exception {
    start();
    server.type("schedule a in 10 say still here\n");
    server.process().getOutputStream().close();
    awaitOutput("(server) still here");
    server.process().destroy();

    assertThat(server.awaitExit()).isZero();
    assertThat(server.err()).containsOnlyOnce("Standard input has ended");
    assertThat(server.out()).contains("bot-3 joined the game", "20.0 ticks a second");
  }

  @Test
  void ticksEndARunWhoseInputIsStillOpen() throws Exception {
    start("--ticks", "600", "--set", "orrery.tick-rate=0", "--json");

    assertThat(server.awaitExit()).isZero();
    assertThat(report().getLong("tick")).isEqualTo(600);
    assertThat(report().getDouble("wallMillis"))
        .as("600 ticks at the usual pace take 30 s")
        .isLessThan(29_000);
  }

  @Test
  void manualHasWhatHelpPrints() throws Exception {
    start(STILL);
    server.type("help\n");

    assertThat(Files.readString(Path.of(System.getProperty("project.root"), "docs", "game.md")))
        .contains("```text\n" + String.join("\n", stop()) + "\n```");
  }
}
