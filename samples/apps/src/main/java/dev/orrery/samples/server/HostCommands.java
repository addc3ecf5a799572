package dev.orrery.samples.server;

import dev.orrery.samples.server.syntax.Arguments;

/** {@code tick} and {@code mod}. */
final class HostCommands {
  private HostCommands() {}

  static void define(Language language) {
    language.atConsole(
        "tick freeze|unfreeze",
        "Pause the world, or let it go on",
        line -> console -> console.freeze(line.keyword().equals("freeze")));
    language.atConsole("mod list", "List the mods", line -> Console::listMods);
    language.atConsole("mod reload MOD", "Read its folder again", HostCommands::reload);
  }

  private static Action.AtConsole reload(Arguments line) {
    String mod = line.name("MOD");
    return console -> console.reloadMod(mod);
  }
}
