package dev.orrery.samples.bench;

import dev.orrery.lua.AsyncEngine;
import dev.orrery.lua.LuaMessage;
import dev.orrery.lua.LuaSource;
import dev.orrery.lua.LuaValue;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Future;

/** A script in a simulation with the default threads and workers, and every limit on. */
final class ScriptedWorld implements AutoCloseable {
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final Simulation simulation;

  ScriptedWorld(String file, String runtime) {
    AsyncEngine engine = new AsyncEngine().printTo(printed);
    simulation =
        Simulation.start(
            engine.script(LuaSource.resource(ScriptedWorld.class, file)).model(),
            Settings.builder()
                .tickRate(0)
                .set("orrery.lua.runtime", runtime)
                .set("orrery.lua.job.instructions", "1000000000000")
                .set("orrery.lua.script.instructions", "1000000000000")
                .build());
  }

  /** Sends the script "go", and ticks until it has printed its answer. */
  String go() {
    printed.reset();
    Future<?> heard = simulation.send("world", new LuaMessage("go", LuaValue.NIL));
    simulation.runUntil(world -> printed.size() > 0);
    Duel.check(heard.isDone(), "the message");
    return printed.toString(StandardCharsets.UTF_8).strip();
  }

  @Override
  public void close() {
    simulation.close();
  }
}
