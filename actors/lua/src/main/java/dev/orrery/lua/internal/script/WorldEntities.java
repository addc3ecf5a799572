package dev.orrery.lua.internal.script;

import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Field;
import dev.orrery.LocalWorld;
import dev.orrery.Refusal;
import dev.orrery.lua.internal.state.Call;
import dev.orrery.lua.internal.state.Sandbox;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The functions by which a command reaches entities. It knows them by their ids. */
record WorldEntities(Supplier<LocalWorld> world, Lexicon lexicon) {
  void offer(Sandbox lua) {
    lua.offer("world.locate", call -> call.giveText(world.get().locate(id(call)).orElse(null)));
    lua.offer("world.teleport", this::teleport);
    lua.offer(
        "world.get",
        call -> {
          String name = call.text(2, "the field");
          call.give(on(call, entity -> FieldValues.read(entity, fieldOf(entity, name))));
        });
    lua.offer(
        "world.set",
        call -> {
          String name = call.text(2, "the field");
          Object value = call.value(3, name);
          on(
              call,
              entity -> {
                FieldValues.write(entity, fieldOf(entity, name), value);
                return null;
              });
        });
    lua.offer(
        "world.remove",
        call ->
            on(
                call,
                entity -> {
                  entity.remove();
                  return null;
                }));
  }

  private void teleport(Call call) {
    Optional<Refusal> refusal = world.get().teleport(id(call), call.text(2, "the destination"));
    call.give(refusal.isEmpty());
    call.giveText(refusal.map(Refusal::reason).orElse(null));
  }

  private @Nullable Object on(Call call, Function<Entity, @Nullable Object> work) {
    EntityId id = id(call);
    String home =
        world
            .get()
            .locate(id)
            .orElseThrow(
                () -> new IllegalArgumentException("there is no entity " + id + " in the world"));
    return world.get().in(home, dimension -> work.apply(dimension.find(id).orElseThrow()));
  }

  private static Field fieldOf(Entity entity, String name) {
    return Lexicon.named("field", name, entity.kind().fields());
  }

  private static EntityId id(Call call) {
    return new EntityId(Data.idAt(call, 1));
  }
}
