package dev.orrery.samples.server;

import dev.orrery.Command;
import dev.orrery.Commands;
import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.EntityTree;
import dev.orrery.Model;
import dev.orrery.SharedState;
import dev.orrery.Storage;
import dev.orrery.World;
import dev.orrery.game.PlayerLists;
import dev.orrery.game.SpawnPoint;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Who is in the game. One who leaves is kept in a storage, and comes back as the same entity. */
final class Sessions {
  static final Storage<EntityId> ONLINE = Storage.of("online", EntityId.class);
  private static final Storage<Absent> OFFLINE = Storage.of("offline", Absent.class);

  private record Absent(EntityTree tree, String dimension) {}

  private Sessions() {}

  static void addTo(Model.Builder model) {
    model
        .sharedStorage(ONLINE)
        .sharedStorage(OFFLINE)
        .commands(Join.class, SpawnPlayer.class, Halt.class);
  }

  static SpawnPoint spawn(SharedState state) {
    return SpawnPoint.of(state).orElseThrow();
  }

  static EntityId idOf(SharedState state, String name) {
    EntityId id = state.storage(ONLINE).get(name);
    if (id == null) {
      throw new IllegalArgumentException("there is no player \"" + name + "\" in the game");
    }
    return id;
  }

  static void leave(World world, String name) {
    EntityId id = idOf(world, name);
    String dimension = world.locate(id).orElseThrow();
    world.storage(OFFLINE).put(name, new Absent(world.takeOut(id), dimension));
    world.storage(ONLINE).remove(name);
    world.storage(Logins.CONNECTED).remove(name);
    world.emit(new Notice(name + " left the game"));
  }

  /** Moves a player by no portal, and answers with where it stands. */
  static Point move(World world, EntityId id, String dimension, @Nullable Point place) {
    if (!world.locate(id).orElseThrow().equals(dimension)) {
      world.run(Commands.teleport(id, dimension));
    }
    return world.run(new Halt(id, place));
  }

  /** Lets a player in, if the lists allow it. */
  record Join(String name, boolean bot) implements Command<EntityId> {
    @Override
    public EntityId run(World world) {
      if (world.storage(ONLINE).containsKey(name)) {
        throw new IllegalArgumentException(name + " is in the game already");
      }
      Optional<String> refusal = PlayerLists.admit(world, name).refusalReason();
      if (refusal.isPresent()) {
        throw new IllegalArgumentException(name + " may not join: " + refusal.get());
      }
      Absent absent = world.storage(OFFLINE).remove(name);
      EntityId id =
          absent == null
              ? world.run(new SpawnPlayer(spawn(world).dimension(), name, bot))
              : putBack(world, absent);
      world.storage(ONLINE).put(name, id);
      world.emit(new Notice(name + " joined the game"));
      return id;
    }

    private static EntityId putBack(World world, Absent absent) {
      EntityId id = absent.tree.root().id();
      if (world.dimensionNames().contains(absent.dimension)) {
        world.putBack(absent.tree, absent.dimension);
      } else {
        world.putBack(absent.tree, spawn(world).dimension());
        world.run(new Halt(id, Point.of(spawn(world))));
      }
      return id;
    }
  }

  private record SpawnPlayer(String dimension, String name, boolean bot)
      implements Command.InDimension<EntityId> {
    @Override
    public EntityId runIn(Dimension dim) {
      Entity player = dim.spawn(Players.PLAYER);
      player.set(Players.NAME, name);
      player.set(Players.BOT, bot);
      Point.of(spawn(dim)).place(player);
      return player.id();
    }
  }

  private record Halt(EntityId entity, @Nullable Point place) implements Command.OnEntity<Point> {
    @Override
    public Point runOn(Dimension dim, Entity player) {
      Players.halt(player);
      if (place != null) {
        place.place(player);
      }
      return Point.of(player);
    }
  }
}
