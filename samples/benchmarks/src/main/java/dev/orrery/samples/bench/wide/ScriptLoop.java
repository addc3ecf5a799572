package dev.orrery.samples.bench.wide;

import dev.orrery.DoubleField;
import dev.orrery.Field;
import dev.orrery.LocalSimulation;
import dev.orrery.Query;
import dev.orrery.lua.AsyncEngine;
import dev.orrery.lua.LuaSource;
import java.util.List;
import java.util.stream.Stream;

/** A tick in which a Lua script moves each entity. */
final class ScriptLoop implements Workload {
  private static final String SCRIPT =
      """
      orrery.declare { kinds = { cart = { place = 0, speed = 2 } } }
      orrery.on_create(function()
        for _ = 1, %s do dim.spawn("cart") end
      end)
      orrery.on_tick(function()
        for cart in dim.all("cart") do cart.place = cart.place + cart.speed end
      end)
      """;
  private static final DoubleField PLACE = Field.ofDouble("place");

  private final List<Cart> carts;
  private final LocalSimulation world;

  private static final class Cart {
    double place;
    double speed = 2;
  }

  ScriptLoop(int count) {
    carts = Stream.generate(Cart::new).limit(count).toList();
    LuaSource source = LuaSource.of("carts.lua", SCRIPT.replace("%s", Integer.toString(count)));
    world = LocalSimulation.start(new AsyncEngine().script(source).model());
  }

  @Override
  public void ours() {
    world.step();
  }

  @Override
  public void plain() {
    for (Cart cart : carts) {
      cart.place += cart.speed;
    }
  }

  @Override
  public double ourResult() {
    return world.read(
        view ->
            view.dimension("world").all(Query.EVERYTHING).stream()
                .mapToDouble(cart -> cart.get(PLACE))
                .sum());
  }

  @Override
  public double plainResult() {
    return carts.stream().mapToDouble(cart -> cart.place).sum();
  }

  @Override
  public void close() {
    world.close();
  }
}
