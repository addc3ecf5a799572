package dev.orrery.samples.server;

import dev.orrery.Scores;
import dev.orrery.World;
import dev.orrery.samples.server.syntax.Arguments;
import java.util.ArrayList;
import java.util.List;

/** {@code scoreboard}. */
final class ScoreCommands {
  private ScoreCommands() {}

  static void define(Language language) {
    language.inWorld(
        "scoreboard objectives add NAME [dummy]", "Add an objective", ScoreCommands::addObjective);
    language.inWorld(
        "scoreboard objectives remove NAME",
        "Remove it, with its scores",
        ScoreCommands::removeObjective);
    language.inWorld(
        "scoreboard objectives list",
        "List the objectives",
        line -> world -> Language.list("Objectives", world.objectives()));
    language.inWorld(
        "scoreboard players set|add|remove HOLDER OBJECTIVE N",
        "Change a score",
        ScoreCommands::change);
    language.inWorld("scoreboard players get HOLDER OBJECTIVE", "Tell a score", ScoreCommands::get);
    language.inWorld(
        "scoreboard players reset HOLDER [OBJECTIVE]",
        "Take one score away, or all",
        ScoreCommands::reset);
    language.inWorld(
        "scoreboard players list [HOLDER]", "List scores, highest first", ScoreCommands::list);
  }

  private static Action.InWorld addObjective(Arguments line) {
    String name = line.name("NAME");
    return world -> {
      world.addObjective(name);
      return "Added objective " + name;
    };
  }

  private static Action.InWorld removeObjective(Arguments line) {
    String name = line.name("NAME");
    Language.require(
        !Tallies.ALL.contains(name),
        "the server keeps " + name + " itself, so it cannot be removed");
    return world -> {
      world.removeObjective(name);
      return "Removed objective " + name;
    };
  }

  private static Action.InWorld change(Arguments line) {
    String holder = line.name("HOLDER");
    String objective = line.name("OBJECTIVE");
    long amount = line.whole("N");
    if (line.keyword().equals("remove") && amount < 0) {
      throw line.wrong("N", "0 or more");
    }
    return world -> {
      Scores scores = world.scores(objective);
      switch (line.keyword()) {
        case "set" -> scores.set(holder, amount);
        case "add" -> scores.add(holder, amount);
        default -> scores.add(holder, -amount);
      }
      return describe(world, holder, objective);
    };
  }

  private static Action.InWorld get(Arguments line) {
    String holder = line.name("HOLDER");
    String objective = line.name("OBJECTIVE");
    return world -> describe(world, holder, objective);
  }

  private static Action.InWorld reset(Arguments line) {
    String holder = line.name("HOLDER");
    String only = line.has("OBJECTIVE") ? line.name("OBJECTIVE") : null;
    return world -> {
      List<String> objectives =
          (only == null ? world.objectives() : List.of(only))
              .stream().filter(objective -> world.scores(objective).has(holder)).toList();
      objectives.forEach(objective -> world.scores(objective).reset(holder));
      return Language.list("Scores of " + holder + " reset", objectives);
    };
  }

  private static Action.InWorld list(Arguments line) {
    String only = line.has("HOLDER") ? line.name("HOLDER") : null;
    return world -> {
      List<String> rows = new ArrayList<>();
      for (String objective : world.objectives()) {
        Scores scores = world.scores(objective);
        scores.top(scores.size()).stream()
            .map(Scores.Entry::holder)
            .filter(holder -> only == null || only.equals(holder))
            .forEach(holder -> rows.add(describe(world, holder, objective)));
      }
      return Language.table("Scores", rows);
    };
  }

  private static String describe(World world, String holder, String objective) {
    Scores scores = world.scores(objective);
    return "%s has %s in %s"
        .formatted(
            holder, scores.has(holder) ? Long.toString(scores.get(holder)) : "no score", objective);
  }
}
