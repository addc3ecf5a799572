package dev.orrery.samples.server;

import dev.orrery.EntityId;
import dev.orrery.Residents;
import dev.orrery.World;
import dev.orrery.game.SpawnPoint;
import dev.orrery.samples.server.syntax.Arguments;

/** {@code dimension} and {@code portal}. */
final class DimensionCommands {
  private DimensionCommands() {}

  static void define(Language language) {
    language.inWorld(
        "dimension add NAME", "Add one, with a portal to the overworld", DimensionCommands::add);
    language.inWorld(
        "dimension remove NAME", "Remove one; its players respawn", DimensionCommands::remove);
    language.inWorld(
        "dimension list",
        "List the dimensions",
        line -> world -> Language.list("Dimensions", world.dimensionNames()));
    language.inWorld(
        "portal add DIMENSION DESTINATION X Z", "Open or move a portal", DimensionCommands::open);
    language.inWorld("portal remove DIMENSION DESTINATION", "Close it", DimensionCommands::close);
    language.atConsole(
        "portal list", "List the portals", line -> console -> Status.portals(console.snapshot()));
  }

  static void requireDimension(World world, String name) {
    Language.require(
        world.dimensionNames().contains(name),
        "there is no dimension \"%s\"; there are %s"
            .formatted(name, String.join(", ", world.dimensionNames())));
  }

  private static Action.InWorld add(Arguments line) {
    String name = line.name("NAME");
    return world -> {
      world.addDimension(name, Server.CAVERN);
      return "Added dimension " + name;
    };
  }

  private static Action.InWorld remove(Arguments line) {
    String name = line.name("NAME");
    Language.require(!name.equals(Server.OVERWORLD), "the overworld cannot be removed");
    return world -> {
      SpawnPoint spawn = Sessions.spawn(world);
      Language.require(
          !name.equals(spawn.dimension()),
          name + " holds the spawn point; move that with setworldspawn first");
      for (EntityId player : world.storage(Sessions.ONLINE).values()) {
        if (world.locate(player).orElseThrow().equals(name)) {
          Sessions.move(world, player, spawn.dimension(), Point.of(spawn));
        }
      }
      world.removeDimension(name, Residents.discard());
      return "Removed dimension " + name;
    };
  }

  private static Action.InWorld open(Arguments line) {
    Gates.OpenPortal open =
        new Gates.OpenPortal(line.name("DIMENSION"), line.name("DESTINATION"), Point.of(line));
    return world -> {
      world.run(open);
      return "Opened a portal from %s to %s at %s"
          .formatted(open.dimension(), open.destination(), open.place());
    };
  }

  private static Action.InWorld close(Arguments line) {
    Gates.ClosePortal close =
        new Gates.ClosePortal(line.name("DIMENSION"), line.name("DESTINATION"));
    String route = " from " + close.dimension() + " to " + close.destination();
    return world -> {
      Language.require(world.run(close), "there is no portal" + route);
      return "Closed the portal" + route;
    };
  }
}
