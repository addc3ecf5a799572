package dev.orrery.samples.server;

import dev.orrery.EntityId;
import dev.orrery.Outcome;
import dev.orrery.SimulationException;
import dev.orrery.Snapshot;
import dev.orrery.lua.LuaMods;
import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.SaveInfo;
import dev.orrery.runtime.SaveSettings;
import dev.orrery.runtime.Simulation;
import dev.orrery.samples.server.syntax.Lines;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** The operator's way into a {@link Server}: commands in, and replies and notices out. */
public final class Console implements AutoCloseable {
  private final Simulation simulation;
  private final LuaMods mods;
  private final boolean canSave;
  private final Screen screen;
  private boolean isFrozen;
  private volatile boolean done;
  private volatile @Nullable SaveException unsaved;

  /** Starts to print the simulation's notices. */
  public Console(Simulation simulation, LuaMods mods, SaveSettings saves, PrintWriter out) {
    this.mods = mods;
    this.simulation = simulation;
    canSave = saves.store().isPresent();
    screen = new Screen(out);
    simulation.listen(Notice.class, screen);
  }

  /**
   * Obeys lines of UTF-8 in order, each answered before the next is read.
   *
   * @return true if the input has ended, and false if the server has
   */
  public boolean serve(InputStream in) throws IOException {
    Reader reader = new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8));
    while (!done) {
      String line = Lines.read(reader);
      if (line == null) {
        break;
      }
      obey(line);
    }
    return !done;
  }

  /** Why the final save failed, if {@code stop} closed the simulation. Close this first. */
  public Optional<SaveException> unsaved() {
    return Optional.ofNullable(unsaved);
  }

  /** Waits for the reply under way, and prints nothing after it. Close the simulation first. */
  @Override
  public void close() {
    done = true; // Outside the lock, which a flood of input would hardly let go of.
    synchronized (this) {
      screen.close();
    }
  }

  Snapshot snapshot() {
    return simulation.snapshot();
  }

  /** Sends a player's input, and gives the reply once a tick has handled it. */
  String send(String player, Record input, String reply) {
    Language.require(!isFrozen, "that needs a tick; type tick unfreeze first");
    EntityId id = Sessions.idOf(snapshot(), player);
    Outcome<Void> outcome = simulation.send(id, input).join();
    return outcome.succeeded() ? reply : ConsoleLine.describeTrouble(outcome);
  }

  /** Only the console waits for the disk. The world ticks on. */
  String save() {
    Language.require(canSave, "there is nowhere to save; start the server with --save-dir DIR");
    try {
      SaveInfo save = simulation.save().join();
      return "Saved tick %s as save %s".formatted(save.tick(), save.number());
    } catch (CompletionException failed) {
      return "error: " + Objects.requireNonNullElse(failed.getCause(), failed).getMessage();
    } catch (IllegalStateException closed) {
      return "error: the server is stopping";
    }
  }

  String freeze(boolean frozen) {
    Language.require(
        frozen != isFrozen, frozen ? "the world is frozen already" : "the world is not frozen");
    if (frozen) {
      simulation.pause();
    } else {
      simulation.resume();
    }
    isFrozen = frozen;
    return frozen ? "Frozen at tick " + simulation.tick() : "The world goes on";
  }

  String listMods() {
    Map<String, String> off = simulation.read(mods::switchedOff);
    return Language.table(
        "Mods",
        mods.names().stream()
            .map(mod -> off.containsKey(mod) ? mod + " is off: " + off.get(mod) : mod)
            .toList());
  }

  String reloadMod(String mod) {
    Outcome<Void> outcome = simulation.submit(mods.reload(mod)).join();
    return outcome.succeeded() ? "Reloaded " + mod : ConsoleLine.describeTrouble(outcome);
  }

  String stop() {
    done = true;
    return "Stopping the server";
  }

  private synchronized void obey(String line) {
    if (done || simulation.status() == Simulation.Status.CLOSED) {
      done = true;
      return;
    }
    try {
      screen.print("", reply(line));
      if (done) {
        simulation.close();
      }
    } catch (SaveException finalSave) {
      unsaved = finalSave; // No later close throws it again.
    } catch (SimulationException reportedByWhoeverRunsIt) {
      done = true;
    }
  }

  private String reply(String line) {
    try {
      List<String> words = Lines.words(line);
      if (words.isEmpty() || words.get(0).startsWith("#")) {
        return "";
      }
      return Language.parse(line) instanceof Action.AtConsole action
          ? action.run(this)
          : ConsoleLine.describe(simulation.submit(new ConsoleLine(line)).join());
    } catch (IllegalArgumentException mistake) {
      return "error: " + mistake.getMessage();
    }
  }
}
