package dev.orrery.samples.server;

import dev.orrery.BooleanField;
import dev.orrery.Dimension;
import dev.orrery.DoubleField;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.Outcome;
import dev.orrery.ValueField;
import dev.orrery.game.PlayerLists;
import dev.orrery.game.SpawnPoint;
import dev.orrery.game.WorldBorder;
import org.jspecify.annotations.Nullable;

/** What players do in a tick, and the input that the host sends them. */
final class Players {
  private static final double FULL_HEALTH = 20;
  private static final double HEALING = 0.05;

  static final double SPEED = 0.25;
  static final ValueField<String> NAME = Field.ofValue("name", String.class, "");
  static final DoubleField HEALTH = Field.ofDouble("health", FULL_HEALTH);
  static final ValueField<@Nullable Point> GOAL = Field.ofValue("goal", Point.class);
  static final BooleanField BOT = Field.ofBoolean("bot");
  static final BooleanField IN_PORTAL = Field.ofBoolean("in portal");
  static final Kind PLAYER =
      Kind.of(
          "player",
          NAME,
          Point.X,
          Point.Z,
          Point.CELL,
          HEALTH,
          GOAL,
          BOT,
          IN_PORTAL,
          Routes.ROUTE,
          Routes.ROUTE_DUE,
          Routes.BLOCKED,
          Items.CARRIED,
          Trades.OFFER,
          Shop.LAST_BILL);

  record Walk(Point goal) {}

  record Chat(String text) {}

  private Players() {}

  static void addTo(Model.Builder model) {
    model
        .kinds(PLAYER)
        .addressable(PLAYER)
        .onEntityMessage(Walk.class, Players::setOff)
        .onEntityMessage(Chat.class, Players::chat);
  }

  static void live(Dimension dim) {
    WorldBorder border = WorldBorder.of(dim);
    for (Entity player : dim.all(PLAYER)) {
      dim.scores(Tallies.PACKETS).add("sent", 1);
      if (!border.contains(player.get(Point.X), player.get(Point.Z))) {
        hurt(dim, player, Rules.BORDER_DAMAGE.get(dim), "was caught outside the border");
      } else if (!isDead(player)) {
        player.set(HEALTH, Math.min(FULL_HEALTH, player.get(HEALTH) + HEALING));
      }
      if (!isDead(player)) {
        walk(dim, player, border);
      }
    }
  }

  /** Does what a zone cannot: the spawn point may be far away, and a search is a job. */
  static void rescue(Dimension dim) {
    for (Entity player : dim.all(PLAYER)) {
      Point goal = player.get(GOAL);
      if (isDead(player)) {
        respawn(dim, player);
      } else if (goal != null && player.get(Routes.BLOCKED)) {
        Routes.plan(dim, player, goal);
      }
    }
  }

  /** A player who dies of it lies there until {@link #rescue}, later in the tick. */
  static void hurt(Dimension dim, Entity player, double damage, String fate) {
    if (isDead(player) || player.add(HEALTH, -damage) > 0) {
      return;
    }
    dim.scores(Tallies.DEATHS).add(player.get(NAME), 1);
    if (Rules.DEATH_MESSAGES.get(dim)) {
      dim.emit(new Notice(player.get(NAME) + " " + fate + " in " + dim.name()));
    }
  }

  /** Tells how a command that an operator gave in chat has ended. */
  static void answer(Dimension dim, ConsoleLine line, Outcome<String> outcome) {
    dim.emit(new Notice("/" + line.text() + ": " + ConsoleLine.describe(outcome)));
  }

  @SuppressWarnings("NullAway") // It does not see that the field takes null.
  static void halt(Entity player) {
    player.set(GOAL, null);
    Routes.forget(player);
  }

  static void head(Dimension dim, Entity player, Point goal) {
    player.set(GOAL, goal);
    Routes.plan(dim, player, goal);
  }

  /**
   * Tells the operator what a player did. Bots and clients are always on the move, and would fill
   * the console.
   */
  static void report(Dimension dim, Entity player, String story) {
    if (!player.get(BOT) && !dim.storage(Logins.CONNECTED).containsKey(player.get(NAME))) {
      dim.emit(new Notice(player.get(NAME) + " " + story));
    }
  }

  private static boolean isDead(Entity player) {
    return player.get(HEALTH) <= 0;
  }

  private static void respawn(Dimension dim, Entity player) {
    SpawnPoint spawn = Sessions.spawn(dim);
    Point.of(spawn).place(player);
    player.set(HEALTH, FULL_HEALTH);
    halt(player);
    if (!spawn.dimension().equals(dim.name())) {
      player.teleportTo(spawn.dimension());
    }
  }

  private static void walk(Dimension dim, Entity player, WorldBorder border) {
    Point wanted = player.get(GOAL);
    if (wanted == null || dim.tick() < player.get(Routes.ROUTE_DUE)) {
      return;
    }
    Point goal = wanted.within(border);
    Routes.Route route = player.get(Routes.ROUTE);
    Point waypoint = route.steps().isEmpty() ? goal : route.steps().get(0);
    Point next = Point.of(player).towards(waypoint, SPEED);
    if (Walls.stop(dim, Point.of(player), next)) {
      player.set(Routes.BLOCKED, true);
      return;
    }
    next.place(player);
    if (next.equals(goal)) {
      halt(player);
      Gates.enterIfAtOne(dim, player);
    } else if (next.equals(waypoint)) {
      player.set(Routes.ROUTE, route.rest());
    }
  }

  private static void setOff(Dimension dim, Entity player, Walk walk) {
    dim.scores(Tallies.PACKETS).add("received", 1);
    head(dim, player, walk.goal());
  }

  private static void chat(Dimension dim, Entity player, Chat chat) {
    dim.scores(Tallies.PACKETS).add("received", 1);
    String name = player.get(NAME);
    if (!chat.text().startsWith("/")) {
      dim.emit(new Notice("<" + name + "> " + chat.text()));
    } else if (PlayerLists.isOperator(dim, name)) {
      dim.submit(new ConsoleLine(chat.text().substring(1)));
    } else {
      dim.emit(new Notice(name + " is not an operator, and may not run " + chat.text()));
    }
  }
}
