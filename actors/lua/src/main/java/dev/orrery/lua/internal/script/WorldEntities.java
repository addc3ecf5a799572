package dev.orrery.lua.internal.script;

import dev.orrery.EntityId;
import dev.orrery.Refusal;
import dev.orrery.World;
import dev.orrery.lua.internal.sandbox.HostCall;
import dev.orrery.lua.internal.sandbox.Sandbox;
import dev.orrery.lua.internal.value.Literal;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The functions by which a command reaches entities. It knows them by their ids. */
record WorldEntities(Supplier<World> world) {
  void register(Sandbox lua) {
    lua.register("world.locate", call -> call.pushText(world.get().locate(id(call)).orElse(null)));
    lua.register("world.teleport", this::teleport);
    lua.register(
        "world.get",
        call -> call.push(on(call, EntityAccess.Verb.GET, call.text(2, "the field"), null)));
    lua.register(
        "world.set",
        call -> {
          String name = call.text(2, "the field");
          on(call, EntityAccess.Verb.SET, name, call.value(3, name));
        });
    lua.register("world.remove", call -> on(call, EntityAccess.Verb.REMOVE, "", null));
  }

  private void teleport(HostCall call) {
    Optional<Refusal> refusal = world.get().teleport(id(call), call.text(2, "the destination"));
    call.push(refusal.isEmpty());
    call.pushText(refusal.map(Refusal::reason).orElse(null));
  }

  private @Nullable Object on(
      HostCall call, EntityAccess.Verb verb, String field, @Nullable Object value) {
    EntityId id = id(call);
    // A script may catch this, whereas a part of a command that fails takes the rest with it.
    if (world.get().locate(id).isEmpty()) {
      throw new IllegalArgumentException("there is no entity " + id + " in the world");
    }
    return Data.of(
        world.get().run(new EntityAccess(id, verb, field, Literal.valueOf(value, field))));
  }

  private static EntityId id(HostCall call) {
    return new EntityId(Data.idAt(call, 1));
  }
}
