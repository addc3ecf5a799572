package dev.orrery.samples.server;

import dev.orrery.samples.server.syntax.Arguments;
import dev.orrery.samples.server.syntax.Grammar;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;

/** The console's commands. Parsing needs no world, so a line can be checked long before it runs. */
final class Language {
  private static final Grammar<Action> GRAMMAR = new Language().define();

  private final Grammar<Action> grammar = new Grammar<>();

  private Language() {}

  static Action parse(String line) {
    return GRAMMAR.parse(line);
  }

  static Action.InWorld parseForWorld(String line) {
    if (parse(line) instanceof Action.InWorld action) {
      return action;
    }
    throw new IllegalArgumentException("only the console itself can run \"" + line + "\"");
  }

  /** Joins the items of a reply into one line. */
  static String list(String title, Collection<String> items) {
    return title + ": " + (items.isEmpty() ? "none" : String.join(", ", items));
  }

  /** Joins the items of a reply, one to a line. */
  static String table(String title, List<String> rows) {
    return rows.isEmpty() ? title + ": none" : title + ":\n  " + String.join("\n  ", rows);
  }

  static void require(boolean holds, String problem) {
    if (!holds) {
      throw new IllegalArgumentException(problem);
    }
  }

  void inWorld(String usage, String help, Function<Arguments, Action.InWorld> parser) {
    grammar.add(usage, help, parser);
  }

  void atConsole(String usage, String help, Function<Arguments, Action.AtConsole> parser) {
    grammar.add(usage, help, parser);
  }

  private Grammar<Action> define() {
    atConsole(
        "help [COMMAND]",
        "List the commands",
        line ->
            console -> line.has("COMMAND") ? grammar.help(line.text("COMMAND")) : grammar.help());
    atConsole("status", "Describe the world", line -> console -> Status.of(console.snapshot()));
    atConsole("save", "Save the world, and wait until that is durable", line -> Console::save);
    atConsole("stop", "Stop the server", line -> Console::stop);
    HostCommands.define(this);
    SkyCommands.define(this);
    WorldCommands.define(this);
    ScheduleCommands.define(this);
    ListCommands.define(this);
    ScoreCommands.define(this);
    TeamCommands.define(this);
    PlayerCommands.define(this);
    DimensionCommands.define(this);
    WallCommands.define(this);
    return grammar;
  }
}
