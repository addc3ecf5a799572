package dev.orrery.samples.server;

import dev.orrery.Command;
import dev.orrery.Outcome;
import dev.orrery.World;
import dev.orrery.game.Schedule;
import dev.orrery.game.Schedule.CancelScheduled;
import dev.orrery.game.Schedule.ScheduleCommand;
import dev.orrery.game.Schedule.Task;
import dev.orrery.game.Schedule.When;
import dev.orrery.samples.server.syntax.Arguments;

/** {@code schedule} and {@code commandblock}: lines that run later. */
final class ScheduleCommands {
  private ScheduleCommands() {}

  static void define(Language language) {
    language.inWorld(
        "schedule NAME in|at|every TICKS COMMAND...", "Run a command later", ScheduleCommands::add);
    language.inWorld("schedule clear NAME", "Cancel it", ScheduleCommands::clear);
    language.inWorld(
        "schedule list",
        "List what is scheduled",
        line ->
            world ->
                Language.table(
                    "Scheduled",
                    Schedule.tasks(world).stream().map(ScheduleCommands::describe).toList()));
    language.inWorld(
        "commandblock add DIMENSION NAME TICKS COMMAND...",
        "Place a repeating block",
        ScheduleCommands::place);
    language.inWorld("commandblock remove DIMENSION NAME", "Break it", ScheduleCommands::remove);
    language.atConsole(
        "commandblock list",
        "List blocks and their last outcomes",
        line -> console -> Status.blocks(console.snapshot()));
  }

  private static Action.InWorld add(Arguments line) {
    long ticks = line.ticks("TICKS", 1);
    When when =
        switch (line.keyword()) {
          case "at" -> When.at(ticks);
          case "in" -> When.after(ticks);
          default -> When.after(ticks).thenEvery(ticks);
        };
    String name = line.name("NAME");
    String text = checkedCommand(line);
    ScheduledLine work = new ScheduledLine(name, text, when.periodTicks() > 0);
    return world -> "Scheduled " + describe(world.run(new ScheduleCommand(name, when, work, text)));
  }

  private static Action.InWorld clear(Arguments line) {
    String name = line.name("NAME");
    return world -> {
      Language.require(
          world.run(new CancelScheduled(name)), "nothing is scheduled as \"" + name + "\"");
      return "Cancelled " + name;
    };
  }

  private static Action.InWorld place(Arguments line) {
    CommandBlocks.PlaceBlock place =
        new CommandBlocks.PlaceBlock(
            line.name("DIMENSION"),
            line.name("NAME"),
            line.ticks("TICKS", 1),
            checkedCommand(line));
    return world -> {
      world.run(place);
      return "Placed block " + place.name() + " in " + place.dimension();
    };
  }

  private static Action.InWorld remove(Arguments line) {
    String dimension = line.name("DIMENSION");
    String name = line.name("NAME");
    return world -> {
      Language.require(
          world.run(new CommandBlocks.BreakBlock(dimension, name)),
          "there is no block \"" + name + "\" in " + dimension);
      return "Removed block " + name + " from " + dimension;
    };
  }

  private static String checkedCommand(Arguments line) {
    Language.parseForWorld(line.text("COMMAND"));
    return line.text("COMMAND");
  }

  private static String describe(Task task) {
    return "%s at tick %s%s: %s"
        .formatted(
            task.name(),
            task.nextTick(),
            task.periodTicks() == 0 ? "" : ", then every " + task.periodTicks(),
            task.note());
  }

  /**
   * Nobody waits for its outcome, so it tells the console. One that repeats is quiet if it works.
   */
  record ScheduledLine(String name, String text, boolean repeats) implements Command<Boolean> {
    @Override
    public Boolean run(World world) {
      Outcome<String> outcome = world.attempt(new ConsoleLine(text));
      if (!outcome.succeeded() || !repeats || Rules.BLOCK_OUTPUT.get(world)) {
        world.emit(new Notice("scheduled " + name + ": " + ConsoleLine.describe(outcome)));
      }
      return outcome.succeeded();
    }
  }
}
