package dev.orrery.lua.internal.script;

import dev.orrery.EntityId;
import dev.orrery.Refusal;
import dev.orrery.World;
import dev.orrery.lua.internal.state.Call;
import dev.orrery.lua.internal.state.Sandbox;
import dev.orrery.lua.internal.value.Literal;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The functions by which a command reaches entities. It knows them by their ids. */
record WorldEntities(Supplier<World> world) {
  void offer(Sandbox lua) {
    lua.offer("world.locate", call -> call.giveText(world.get().locate(id(call)).orElse(null)));
    lua.offer("world.teleport", this::teleport);
    lua.offer(
        "world.get",
        call -> call.give(on(call, EntityAccess.Verb.GET, call.text(2, "the field"), null)));
    lua.offer(
        "world.set",
        call -> {
          String name = call.text(2, "the field");
          on(call, EntityAccess.Verb.SET, name, call.value(3, name));
        });
    lua.offer("world.remove", call -> on(call, EntityAccess.Verb.REMOVE, "", null));
  }

  private void teleport(Call call) {
    Optional<Refusal> refusal = world.get().teleport(id(call), call.text(2, "the destination"));
    call.give(refusal.isEmpty());
    call.giveText(refusal.map(Refusal::reason).orElse(null));
  }

  private @Nullable Object on(
      Call call, EntityAccess.Verb verb, String field, @Nullable Object value) {
    EntityId id = id(call);
    // A script may catch this, whereas a part of a command that fails takes the rest with it.
    if (world.get().locate(id).isEmpty()) {
      throw new IllegalArgumentException("there is no entity " + id + " in the world");
    }
    return Data.of(
        world.get().run(new EntityAccess(id, verb, field, Literal.valueOf(value, field))));
  }

  private static EntityId id(Call call) {
    return new EntityId(Data.idAt(call, 1));
  }
}
