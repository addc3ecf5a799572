package dev.orrery.samples.launcher;

import dev.orrery.samples.bot.Swarm;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The command line of a {@link Swarm}. */
@Command(
    name = "bot",
    description = "Clients that play on a server that was started with --listen.",
    sortOptions = false,
    showDefaultValues = true)
@SuppressWarnings("NullAway.Init") // Picocli fills in the fields.
final class BotApp implements Callable<Integer> {
  private static final int MAX_BOTS = 1000;

  @Spec CommandSpec spec;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      required = true,
      showDefaultValue = Visibility.NEVER,
      description = "The server's port on loopback.")
  int port;

  @Option(names = "--count", paramLabel = "N", description = "How many bots.")
  int count = 1;

  @Option(
      names = "--faulty",
      paramLabel = "N",
      description = "How many of them send rubbish, stop reading, or hang up after an order.")
  int faulty;

  @Option(names = "--seconds", paramLabel = "N", description = "How long they play.")
  int seconds = 60;

  @Option(names = "--name", paramLabel = "PREFIX", description = "Their names, before a number.")
  String prefix = "client";

  @Option(names = "--range", paramLabel = "CELLS", description = "How far they spread from 0 0.")
  int range = 60;

  @Override
  public Integer call() throws InterruptedException {
    require("--port", port, 1, 65_535);
    require("--count", count, 1, MAX_BOTS);
    require("--faulty", faulty, 0, count);
    require("--seconds", seconds, 1, Integer.MAX_VALUE);
    require("--range", range, 0, 30_000_000);
    try (Swarm swarm = Swarm.start(prefix, count, faulty, () -> port, range, receipt -> {})) {
      TimeUnit.SECONDS.sleep(seconds);
      Map<String, Long> counts = swarm.counts();
      if (!counts.containsKey("login ok")) {
        throw new IllegalStateException(
            "no bot could log in on port " + port + ": " + swarm.bots().get(0).problem());
      }
      counts.forEach((what, n) -> spec.commandLine().getOut().printf("%-18s%s%n", what, n));
    }
    return 0;
  }

  private void require(String option, int value, int min, int max) {
    if (value < min || value > max) {
      throw new ParameterException(
          spec.commandLine(),
          "%s must be from %s to %s, not %s".formatted(option, min, max, value));
    }
  }
}
