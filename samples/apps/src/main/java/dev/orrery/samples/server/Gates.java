package dev.orrery.samples.server;

import dev.orrery.Admission;
import dev.orrery.Command;
import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.Refusal;
import dev.orrery.ValueField;
import dev.orrery.space.Neighbourhood;
import java.util.Optional;

/**
 * Portals. A player who walks up to one goes through, and comes out of the portal that leads back.
 * With no such portal, or no such dimension, the player returns.
 */
final class Gates {
  private static final int REACH = 1;

  static final ValueField<String> DESTINATION = Field.ofValue("destination", String.class, "");
  static final Kind PORTAL = Kind.of("portal", Point.X, Point.Z, Point.CELL, DESTINATION);

  private Gates() {}

  static void addTo(Model.Builder model) {
    model.kinds(PORTAL).commands(OpenPortal.class, ClosePortal.class);
  }

  static void build(Dimension dim) {
    if (dim.name().equals(Server.OVERWORLD)) {
      open(dim, "nether", new Point(10, 0));
      open(dim, "end", new Point(-10, 0));
    } else {
      open(dim, Server.OVERWORLD, new Point(0, 0));
    }
    if (dim.name().equals("nether")) {
      open(dim, "end", new Point(0, 10)); // The end has none that leads back.
    }
  }

  static void enterIfAtOne(Dimension dim, Entity player) {
    for (Entity portal :
        Point.CELL.search(dim, PORTAL).around(player, Neighbourhood.moore(REACH))) {
      if (Point.of(portal).distanceTo(Point.of(player)) <= REACH) {
        player.set(Players.IN_PORTAL, true);
        player.teleportTo(portal.get(DESTINATION));
        return;
      }
    }
  }

  static Admission admit(Dimension dim, Entity player, String source) {
    return player.get(Players.IN_PORTAL) && portalTo(dim, source).isEmpty()
        ? Admission.refuse("there is no portal at the far side")
        : Admission.ADMIT;
  }

  static void stepOut(Dimension dim, Entity player, String source) {
    if (player.get(Players.IN_PORTAL)) {
      Point.of(portalTo(dim, source).orElseThrow()).place(player);
      endTrip(dim, player, "went through a portal to " + dim.name());
    }
  }

  static void turnBack(Dimension dim, Entity player, Refusal refusal) {
    endTrip(dim, player, "could not reach " + refusal.destination() + ": " + refusal.reason());
  }

  private static void endTrip(Dimension dim, Entity player, String story) {
    player.set(Players.IN_PORTAL, false);
    Players.report(dim, player, story);
  }

  private static Entity open(Dimension dim, String destination, Point place) {
    Entity portal = portalTo(dim, destination).orElseGet(() -> dim.spawn(PORTAL));
    portal.set(DESTINATION, destination);
    place.place(portal);
    Terrain.clear(dim, place);
    return portal;
  }

  private static Optional<Entity> portalTo(Dimension dim, String destination) {
    return dim.all(PORTAL).stream()
        .filter(portal -> portal.get(DESTINATION).equals(destination))
        .findFirst();
  }

  /** Opens a dimension's one portal to a destination, or moves it. */
  record OpenPortal(String dimension, String destination, Point place)
      implements Command.InDimension<EntityId> {
    @Override
    public EntityId runIn(Dimension dim) {
      return open(dim, destination, place).id();
    }
  }

  /** Answers whether there was such a portal. */
  record ClosePortal(String dimension, String destination) implements Command.InDimension<Boolean> {
    @Override
    public Boolean runIn(Dimension dim) {
      Optional<Entity> portal = portalTo(dim, destination);
      portal.ifPresent(Entity::remove);
      return portal.isPresent();
    }
  }
}
