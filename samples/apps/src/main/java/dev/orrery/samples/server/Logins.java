package dev.orrery.samples.server;

import dev.orrery.Command;
import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Model;
import dev.orrery.Storage;
import dev.orrery.World;
import java.util.List;

/** The players that network clients steer. The world lists them, since a crash logs nobody out. */
final class Logins {
  static final Storage<Boolean> CONNECTED = Storage.of("connected", Boolean.class);

  record Welcome(EntityId player, long lastOrder) {}

  private Logins() {}

  static void addTo(Model.Builder model) {
    model
        .sharedStorage(CONNECTED)
        .commands(LogIn.class, Greet.class, LogOut.class, LogOutAll.class);
  }

  /** Lets a player in, or takes over one that is in the game. */
  record LogIn(String name) implements Command<Welcome> {
    @Override
    public Welcome run(World world) {
      EntityId online = world.storage(Sessions.ONLINE).get(name);
      EntityId id = online == null ? world.run(new Sessions.Join(name, false)) : online;
      world.storage(CONNECTED).put(name, true);
      return world.run(new Greet(id));
    }
  }

  private record Greet(EntityId entity) implements Command.OnEntity<Welcome> {
    @Override
    public Welcome runOn(Dimension dim, Entity player) {
      Language.require(!player.get(Players.BOT), "that name is a simulated player's");
      return new Welcome(entity, Shop.lastOrder(player));
    }
  }

  /** Answers whether the player was still connected. */
  record LogOut(String name) implements Command<Boolean> {
    @Override
    public Boolean run(World world) {
      boolean isConnected = world.storage(CONNECTED).containsKey(name);
      if (isConnected) {
        Sessions.leave(world, name);
      }
      return isConnected;
    }
  }

  /** For the connections that ended with the last process. Answers how many there were. */
  record LogOutAll() implements Command<Integer> {
    @Override
    public Integer run(World world) {
      List<String> names = List.copyOf(world.storage(CONNECTED).keySet());
      names.forEach(name -> Sessions.leave(world, name));
      return names.size();
    }
  }
}
