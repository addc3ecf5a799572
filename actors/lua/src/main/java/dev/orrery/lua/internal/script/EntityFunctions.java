package dev.orrery.lua.internal.script;

import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.RefField;
import dev.orrery.internal.base.Ids;
import dev.orrery.internal.base.Names;
import dev.orrery.lua.internal.state.Call;
import dev.orrery.lua.internal.state.Sandbox;
import dev.orrery.lua.internal.value.Table;
import dev.orrery.lua.internal.value.Text;
import java.util.List;
import java.util.function.Supplier;

/** What {@code entities.lua} needs. It passes an entity as its number, and a field as its place. */
record EntityFunctions(Scene scene, Supplier<Lexicon> lexicon) {
  void offer(Sandbox lua) {
    lua.define("spawn", this::spawn);
    lua.define(
        "all", call -> scene.giveAll(call, scene.dimension().all(lexicon.get().queryAt(call, 1))));
    lua.define(
        "find",
        call ->
            scene.give(
                call, scene.dimension().find(new EntityId(Data.idAt(call, 1))).orElse(null)));
    lua.define("get", this::get);
    lua.define(
        "set",
        call -> {
          Field field = field(call);
          FieldValues.write(entity(call), field, call.value(3, field.name()));
        });
    lua.define("set_ref", this::setReference);
    lua.define("id", call -> call.give(entity(call).id().toString()));
    lua.define("kind", call -> call.giveText(entity(call).kind().name()));
    lua.define("is_alive", call -> call.give(entity(call).isAlive()));
    lua.define("remove", call -> entity(call).remove());
    lua.define("change_kind", this::changeKind);
    lua.define("teleport", call -> entity(call).teleportTo(call.text(2, "the destination")));
    lua.define("attach", call -> entity(call).attachTo(scene.entityAt(call, 2)));
    lua.define("detach", call -> entity(call).detach());
    lua.define("mount", call -> scene.give(call, entity(call).mount()));
    lua.define("riders", call -> scene.giveAll(call, entity(call).riders()));
    lua.define("set_entity_timer", this::setTimer);
    lua.define("no_field", this::noField);
    lua.install("entities");
  }

  /** Each field's place by its name. That of a reference is negative. */
  static Table placesOf(Lexicon lexicon) {
    Table places = new Table();
    for (int i = 0; i < lexicon.fields.size(); i++) {
      Field field = lexicon.fields.get(i);
      places.put(Text.toLua(field.name()), field instanceof RefField ? -1.0 - i : 1.0 + i);
    }
    return places;
  }

  private void spawn(Call call) {
    Dimension dimension = scene.dimension();
    Entity entity = dimension.spawn(lexicon.get().kindAt(call, 1));
    lexicon.get().preset(entity, List.of());
    scene.give(call, entity);
  }

  private void changeKind(Call call) {
    Entity entity = entity(call);
    List<Field> kept = entity.kind().fields();
    entity.changeKind(lexicon.get().kindAt(call, 2));
    lexicon.get().preset(entity, kept);
  }

  private void get(Call call) {
    Field field = field(call);
    if (field instanceof RefField reference) {
      scene.give(call, entity(call).get(reference));
    } else {
      call.give(FieldValues.read(entity(call), field));
    }
  }

  private void setReference(Call call) {
    entity(call).set((RefField) field(call), call.isNil(3) ? null : scene.entityAt(call, 3));
  }

  private void setTimer(Call call) {
    LuaTimer timer = new LuaTimer(Data.nameAt(call, 3), Data.at(call, 4));
    call.give(Ids.format(entity(call).setTimer(call.whole(2, "the delay"), timer).value()));
  }

  private void noField(Call call) {
    Kind kind = entity(call).kind();
    throw new IllegalArgumentException(
        "kind %s has no field %s; it has %s"
            .formatted(
                Names.quote(kind.name()),
                Names.quote(call.text(2, "the name of a field")),
                Names.list(kind.fields().stream().map(Field::name).toList())));
  }

  private Entity entity(Call call) {
    return scene.entityAt(call, 1);
  }

  private Field field(Call call) {
    return lexicon.get().fields.get((int) Math.abs(call.number(2, "a field")) - 1);
  }
}
