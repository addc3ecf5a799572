package dev.orrery.samples.server;

import dev.orrery.Commands;
import dev.orrery.samples.server.syntax.Arguments;

/** {@code team}. */
final class TeamCommands {
  private TeamCommands() {}

  static void define(Language language) {
    language.inWorld("team add|remove TEAM", "Add or remove a team", TeamCommands::change);
    language.inWorld("team join TEAM HOLDER", "Put a holder into it", TeamCommands::join);
    language.inWorld("team leave HOLDER", "Take a holder out of its team", TeamCommands::leave);
    language.inWorld("team list [TEAM]", "List the teams, or one's members", TeamCommands::list);
  }

  private static Action.InWorld change(Arguments line) {
    String team = line.name("TEAM");
    boolean adds = line.keyword().equals("add");
    return world -> {
      world.run(adds ? Commands.addTeam(team) : Commands.removeTeam(team));
      return (adds ? "Added team " : "Removed team ") + team;
    };
  }

  private static Action.InWorld join(Arguments line) {
    String team = line.name("TEAM");
    String holder = line.name("HOLDER");
    return world -> {
      world.joinTeam(team, holder);
      return holder + " is now in team " + team;
    };
  }

  private static Action.InWorld leave(Arguments line) {
    String holder = line.name("HOLDER");
    return world -> {
      Language.require(world.leaveTeam(holder), holder + " is in no team");
      return holder + " is no longer in a team";
    };
  }

  private static Action.InWorld list(Arguments line) {
    if (!line.has("TEAM")) {
      return world -> Language.list("Teams", world.teams().names());
    }
    String team = line.name("TEAM");
    return world ->
        Language.list(
            "Team %s (%s kills)".formatted(team, world.scores(Tallies.KILLS).teamTotal(team)),
            world.teams().members(team));
  }
}
