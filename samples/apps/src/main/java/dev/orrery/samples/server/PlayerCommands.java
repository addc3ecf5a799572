package dev.orrery.samples.server;

import dev.orrery.EntityId;
import dev.orrery.samples.server.syntax.Arguments;

/** Commands about players, and those that stand in for a player's client. */
final class PlayerCommands {
  private PlayerCommands() {}

  static void define(Language language) {
    language.atConsole(
        "list", "List the players", line -> console -> Status.players(console.snapshot()));
    language.inWorld("join PLAYER", "Connect a player", PlayerCommands::join);
    language.inWorld("leave PLAYER", "Disconnect a player", PlayerCommands::leave);
    language.inWorld("tp PLAYER DIMENSION [X Z]", "Teleport a player", PlayerCommands::teleport);
    language.atConsole(
        "walk PLAYER X Z", "Walk round walls, into any portal there", PlayerCommands::walk);
    language.atConsole(
        "chat PLAYER TEXT...", "Have a player talk, or give a /command", PlayerCommands::chat);
    language.inWorld("say TEXT...", "Talk as the server", PlayerCommands::say);
  }

  private static Action.InWorld join(Arguments line) {
    String name = line.name("PLAYER");
    return world -> {
      EntityId id = world.run(new Sessions.Join(name, false));
      return "Connected %s as entity %s in %s".formatted(name, id, world.locate(id).orElseThrow());
    };
  }

  private static Action.InWorld leave(Arguments line) {
    String name = line.name("PLAYER");
    return world -> {
      Sessions.leave(world, name);
      return "Disconnected " + name;
    };
  }

  private static Action.InWorld teleport(Arguments line) {
    String name = line.name("PLAYER");
    String dimension = line.name("DIMENSION");
    Point place = line.has("X") ? Point.of(line) : null;
    return world -> {
      EntityId id = Sessions.idOf(world, name);
      DimensionCommands.requireDimension(world, dimension);
      return "Teleported %s to %s at %s"
          .formatted(name, dimension, Sessions.move(world, id, dimension, place));
    };
  }

  private static Action.AtConsole walk(Arguments line) {
    String name = line.name("PLAYER");
    Point goal = Point.of(line);
    return console -> console.send(name, new Players.Walk(goal), name + " is walking to " + goal);
  }

  private static Action.AtConsole chat(Arguments line) {
    String name = line.name("PLAYER");
    return console -> console.send(name, new Players.Chat(line.text("TEXT")), "Sent as " + name);
  }

  private static Action.InWorld say(Arguments line) {
    return world -> {
      world.emit(new Notice("(server) " + line.text("TEXT")));
      return "Sent as the server";
    };
  }
}
