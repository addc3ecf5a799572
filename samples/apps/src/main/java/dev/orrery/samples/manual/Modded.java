package dev.orrery.samples.manual;

import dev.orrery.Model;
import dev.orrery.lua.AsyncEngine;
import dev.orrery.lua.LuaMods;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes a mod into the folder that it is given, reloads it, and has it fail. */
public class Modded {
  static final String BELL =
      """
      orrery.on_tick(function()
        storage.rung = (storage.rung or 0) + 1
        print(%s .. " " .. storage.rung)
      end)
      """;

  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[0], "mods");
    Path init = Files.createDirectories(folder.resolve("bell")).resolve("init.lua");
    Files.writeString(init, BELL.formatted("'ding'"));

    LuaMods mods = new AsyncEngine().printTo(System.out).mods(folder).switchOffOnFailure();
    Model model = Model.builder().dimension("town", mods::attachTo).build();
    try (Simulation simulation = Simulation.start(model, Settings.load())) {
      simulation.step(2);

      Files.writeString(init, BELL.formatted("'dong'"));
      simulation.execute(mods.reload("bell"));
      simulation.step();

      Files.writeString(init, BELL.formatted("nil"));
      simulation.execute(mods.reload("bell"));
      simulation.step(5);
      System.out.println(mods.switchedOff(simulation.snapshot()).get("bell"));
    }
  }
}
