package dev.orrery.compatibility;

import dev.orrery.Commands;
import dev.orrery.EntityId;
import dev.orrery.FailurePolicy;
import dev.orrery.Model;
import dev.orrery.Stepper;
import dev.orrery.cluster.LocalNodes;
import dev.orrery.lua.LuaMessage;
import dev.orrery.lua.LuaValue;
import dev.orrery.runtime.SaveSettings;
import dev.orrery.runtime.Settings;
import java.nio.file.Path;

/**
 * A folder of saves, and how it was made, which its name says: of the {@link Cabinet}, the {@link
 * Atlas}, the {@link Till} or the {@link Bazaar} if it has that word, and on a cluster, with no
 * journal or restarted if it ends in those.
 */
record Exhibit(Path folder) {
  Model model() {
    if (isOfTheAtlas()) {
      return Atlas.model();
    } else if (isOfTheBazaar()) {
      return Bazaar.model();
    }
    if (isOfTheTill()) {
      return Till.model();
    }
    return isOfTheCabinet() ? Cabinet.model() : Museum.model(!isOfACluster());
  }

  Settings.Builder settings(Path saves) {
    Settings.Builder settings =
        LocalNodes.settings()
            .onFailure(FailurePolicy.QUARANTINE)
            .saveFolder(saves)
            .journal(hasJournal() ? SaveSettings.Journal.ON : SaveSettings.Journal.OFF)
            .keepSaves(isRestarted() ? 9 : 2)
            .set("orrery.save.keep-older", "off");
    return isOfTheCabinet()
        ? settings.set("orrery.save.journal-check-limit", Integer.toString(Cabinet.CHECK_LIMIT))
        : settings.jobsDueAfter(1);
  }

  void play(Stepper world, Runnable save) {
    if (isOfTheAtlas()) {
      Atlas.play(world, save);
    } else if (isOfTheBazaar()) {
      Bazaar.play(world, save);
    } else if (isOfTheTill()) {
      Till.play(world, save);
    } else if (isOfTheCabinet()) {
      Cabinet.play(world, hasJournal(), save);
    } else {
      new Furnish(isOfACluster() ? 0 : 16_400, true).play(world, save);

      world.send("den", new LuaMessage("tally", LuaValue.NIL));
      world.step();
      world.execute(Commands.putBack(world.execute(Commands.takeOut(new EntityId(1))), "west"));
    }
  }

  boolean isOfACluster() {
    return name().endsWith("cluster");
  }

  /** Whether a crash, a run that closes and a run that crashes have come after its play. */
  boolean isRestarted() {
    return name().endsWith("restarted");
  }

  boolean hasJournal() {
    return !name().endsWith("no-journal");
  }

  @Override
  public String toString() {
    return name();
  }

  private String name() {
    return folder.getFileName().toString();
  }

  private boolean isOfTheAtlas() {
    return name().contains("atlas");
  }

  private boolean isOfTheBazaar() {
    return name().contains("bazaar");
  }

  private boolean isOfTheTill() {
    return name().contains("till");
  }

  private boolean isOfTheCabinet() {
    return name().contains("cabinet");
  }
}
