package dev.orrery.samples.server;

import dev.orrery.Command;
import dev.orrery.game.PlayerLists;
import dev.orrery.game.PlayerLists.Ban;
import dev.orrery.game.PlayerLists.BanPlayer;
import dev.orrery.game.PlayerLists.PardonPlayer;
import dev.orrery.game.PlayerLists.SetAllowed;
import dev.orrery.game.PlayerLists.SetOperator;
import dev.orrery.game.PlayerLists.UseAllowList;
import dev.orrery.samples.server.syntax.Arguments;
import java.util.function.Function;

/** {@code whitelist}, {@code ban}, {@code op} and their kin. */
final class ListCommands {
  private ListCommands() {}

  static void define(Language language) {
    language.inWorld(
        "whitelist on|off", "Let only listed players join, or all", ListCommands::toggle);
    language.inWorld("whitelist add|remove PLAYER", "Change the whitelist", ListCommands::allow);
    language.inWorld(
        "whitelist list",
        "Show it",
        line ->
            world ->
                Language.list(
                    PlayerLists.isAllowListOn(world) ? "Whitelist (on)" : "Whitelist (off)",
                    PlayerLists.allowed(world)));
    language.inWorld(
        "ban PLAYER [REASON...]", "Remove a player, and keep it out", ListCommands::ban);
    language.inWorld("tempban PLAYER TICKS [REASON...]", "The same for a time", ListCommands::ban);
    language.inWorld(
        "pardon PLAYER",
        "Lift a ban",
        line -> change(line, PardonPlayer::new, "is no longer banned", "is not banned"));
    language.inWorld(
        "banlist",
        "List the bans",
        line ->
            world ->
                Language.table(
                    "Bans", PlayerLists.bans(world).stream().map(ListCommands::describe).toList()));
    language.inWorld(
        "op PLAYER",
        "Let a player run commands in chat",
        line ->
            change(
                line,
                player -> new SetOperator(player, true),
                "is now an operator",
                "is an operator already"));
    language.inWorld(
        "deop PLAYER",
        "Take that away",
        line ->
            change(
                line,
                player -> new SetOperator(player, false),
                "is no longer an operator",
                "is not an operator"));
    language.inWorld(
        "oplist",
        "List the operators",
        line -> world -> Language.list("Operators", PlayerLists.operators(world)));
  }

  private static Action.InWorld toggle(Arguments line) {
    return world -> {
      world.run(new UseAllowList(line.keyword().equals("on")));
      return "The whitelist is " + line.keyword();
    };
  }

  private static Action.InWorld allow(Arguments line) {
    return line.keyword().equals("add")
        ? change(
            line,
            player -> new SetAllowed(player, true),
            "is now on the whitelist",
            "is on the whitelist already")
        : change(
            line,
            player -> new SetAllowed(player, false),
            "is no longer on the whitelist",
            "is not on the whitelist");
  }

  private static Action.InWorld change(
      Arguments line,
      Function<String, Command<Boolean>> command,
      String changed,
      String unchanged) {
    String player = line.name("PLAYER");
    return world -> {
      Language.require(world.run(command.apply(player)), player + " " + unchanged);
      return player + " " + changed;
    };
  }

  private static Action.InWorld ban(Arguments line) {
    String player = line.name("PLAYER");
    long ticks = line.has("TICKS") ? line.ticks("TICKS", 1) : PlayerLists.FOREVER;
    String reason = line.has("REASON") ? line.text("REASON") : "";
    return world -> {
      if (world.storage(Sessions.ONLINE).containsKey(player)) {
        Sessions.leave(world, player);
      }
      return "Banned " + describe(world.run(new BanPlayer(player, reason, ticks)));
    };
  }

  private static String describe(Ban ban) {
    String until = ban.lastTick() == PlayerLists.FOREVER ? "" : " until tick " + ban.lastTick();
    return ban.player() + until + (ban.reason().isEmpty() ? "" : ": " + ban.reason());
  }
}
