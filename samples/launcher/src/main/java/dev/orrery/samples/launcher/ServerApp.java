package dev.orrery.samples.launcher;

import dev.orrery.Model;
import dev.orrery.WorldView;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.samples.server.Console;
import dev.orrery.samples.server.Server;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line of {@link Server}. */
@Command(
    name = "server",
    description = "A small game server, with a console on standard input. Type help there.",
    sortOptions = false)
final class ServerApp extends ModelApp {
  private static final int MAX_BOTS = 10_000;
  private static final int TICKS_A_SECOND = 20;

  @Option(
      names = "--bots",
      paramLabel = "N",
      description = "How many simulated players (default: ${DEFAULT-VALUE}).")
  int bots = 3;

  @Option(
      names = "--listen",
      paramLabel = "PORT",
      description = "Serve players' clients on loopback; 0 takes any free port.")
  @Nullable Integer port;

  @Option(
      names = "--ledger",
      paramLabel = "FILE",
      converter = FolderName.class,
      description = "Bill purchases there (default: with --listen, ledger.txt in --save-dir).")
  @Nullable Path ledger;

  @Option(
      names = "--mods",
      paramLabel = "DIR",
      converter = FolderName.class,
      description = "Run the Lua mods in DIR, in place of the server's own.")
  @Nullable Path mods;

  @SuppressWarnings("NullAway.Init") // It is made with the model.
  private Server server;

  @Override
  Model model() {
    require(
        bots >= 0 && bots <= MAX_BOTS, "--bots must be from 0 to " + MAX_BOTS + ", not " + bots);
    require(
        port == null || (port >= 0 && port <= 65_535),
        "--listen must be from 0 to 65535, not " + port);
    server = heedingSettings(() -> new Server(bots, mods));
    return server.model();
  }

  @Override
  Map<String, Number> results(WorldView world) {
    return Server.results(world);
  }

  @Override
  List<String> worldOptions() {
    return List.of("--bots");
  }

  @Override
  long defaultTicks() {
    return Long.MAX_VALUE;
  }

  @Override
  double defaultTickRate() {
    return TICKS_A_SECOND;
  }

  @Override
  Companion companion(Simulation simulation, Settings settings, long lastTick) {
    Console console =
        new Console(simulation, server.mods(), settings.saves(), spec.commandLine().getOut());
    ServerHost host = new ServerHost(console, spec.commandLine().getErr());
    try {
      if (ledger != null) {
        host.bill(simulation, ledger);
      } else if (port != null && options.saveDir != null) {
        host.bill(simulation, options.saveDir.resolve("ledger.txt"));
      }
      if (port != null) {
        host.listen(simulation, port);
      }
      return host;
    } catch (IOException e) {
      try (host) {
        simulation.close();
      }
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }
}
