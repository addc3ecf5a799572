package dev.orrery.samples.launcher;

import dev.orrery.WorldView;
import dev.orrery.persistence.SaveException;
import dev.orrery.runtime.Simulation;
import dev.orrery.samples.server.Clients;
import dev.orrery.samples.server.Console;
import dev.orrery.samples.server.Ledger;
import dev.orrery.samples.server.net.Limits;
import dev.orrery.samples.server.net.LineServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What runs beside a server's world: its console, and perhaps a network and a ledger. */
final class ServerHost implements Companion {
  private final Console console;
  private final PrintWriter err;
  private final Thread reader = new Thread(this::serveConsole, "server-console");
  private @Nullable LineServer network;
  private @Nullable Ledger ledger;

  ServerHost(Console console, PrintWriter err) {
    this.console = console;
    this.err = err;
    reader.setDaemon(true); // Nothing can interrupt its wait for input.
  }

  void bill(Simulation simulation, Path file) throws IOException {
    ledger = new Ledger(file, err::println);
    ledger.consumeFrom(simulation);
  }

  void listen(Simulation simulation, int port) throws IOException {
    network = new LineServer(port, Limits.DEFAULT, err::println);
    Clients.serve(simulation, network);
    err.println("Listening on loopback, port " + network.port() + ".");
    if (ledger == null) {
      err.println("There is no --ledger or --save-dir, so bills wait in the outbox.");
    }
  }

  @Override
  public void atBoundary(WorldView world) {
    // No sooner, or an early stop could close the simulation before it runs.
    if (reader.getState() == Thread.State.NEW) {
      reader.start();
    }
  }

  @Override
  public Optional<SaveException> unsaved() {
    return console.unsaved();
  }

  @Override
  public void close() {
    console.close();
    if (network != null) {
      network.close();
    }
    try {
      if (ledger != null) {
        ledger.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void serveConsole() {
    err.println("The server is running. Type help for its commands.");
    try {
      if (console.serve(System.in)) {
        err.println("Standard input has ended. The server goes on; Ctrl-C or SIGTERM stops it.");
      }
    } catch (IOException e) {
      err.println("Standard input cannot be read (" + e.getMessage() + "). The server goes on.");
    }
  }
}
