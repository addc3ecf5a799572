package dev.orrery.lua.internal.script;

import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.RefField;
import dev.orrery.internal.base.Ids;
import dev.orrery.internal.base.Names;
import dev.orrery.lua.internal.sandbox.HostCall;
import dev.orrery.lua.internal.sandbox.Sandbox;
import dev.orrery.lua.internal.value.LuaStrings;
import dev.orrery.lua.internal.value.LuaTable;
import java.util.List;

/**
 * The host functions of {@code entities.lua}, which passes an entity as its number in the {@link
 * ScriptContext}, and a field as its index in the {@link ModelIndex}.
 */
record EntityFunctions(ScriptContext context) {
  void register(Sandbox lua) {
    lua.define("spawn", this::spawn);
    lua.define(
        "all",
        call -> context.pushAll(call, context.dimension().all(context.index().queryAt(call, 1))));
    lua.define(
        "find",
        call ->
            context.push(call, context.dimension().find(new EntityId(call.id(1))).orElse(null)));
    lua.define("get", this::get);
    lua.define(
        "set",
        call -> {
          Field field = field(call);
          FieldValues.write(entity(call), field, call.value(3, field.name()));
        });
    lua.define("set_ref", this::setReference);
    lua.define("id", call -> call.push(entity(call).id().toString()));
    lua.define("kind", call -> call.pushText(entity(call).kind().name()));
    lua.define("is_alive", call -> call.push(entity(call).isAlive()));
    lua.define("remove", call -> entity(call).remove());
    lua.define("change_kind", this::changeKind);
    lua.define("teleport", call -> entity(call).teleportTo(call.text(2, "the destination")));
    lua.define("attach", call -> entity(call).attachTo(context.entityAt(call, 2)));
    lua.define("detach", call -> entity(call).detach());
    lua.define("mount", call -> context.push(call, entity(call).mount()));
    lua.define("riders", call -> context.pushAll(call, entity(call).riders()));
    lua.define("set_entity_timer", this::setTimer);
    lua.define("no_field", this::noField);
    lua.install("entities");
  }

  /** Each field's index from 1, by its name. The index of a reference is negated. */
  static LuaTable indexesOf(ModelIndex index) {
    LuaTable indexes = new LuaTable();
    for (int i = 0; i < index.fields.size(); i++) {
      Field field = index.fields.get(i);
      indexes.put(LuaStrings.toLua(field.name()), field instanceof RefField ? -1.0 - i : 1.0 + i);
    }
    return indexes;
  }

  private void spawn(HostCall call) {
    Dimension dimension = context.dimension();
    Entity entity = dimension.spawn(context.index().kindAt(call, 1));
    context.index().preset(entity, List.of());
    context.push(call, entity);
  }

  private void changeKind(HostCall call) {
    Entity entity = entity(call);
    List<Field> kept = entity.kind().fields();
    entity.changeKind(context.index().kindAt(call, 2));
    context.index().preset(entity, kept);
  }

  private void get(HostCall call) {
    Field field = field(call);
    if (field instanceof RefField reference) {
      context.push(call, entity(call).get(reference));
    } else {
      call.push(FieldValues.read(entity(call), field));
    }
  }

  private void setReference(HostCall call) {
    entity(call).set((RefField) field(call), call.isNil(3) ? null : context.entityAt(call, 3));
  }

  private void setTimer(HostCall call) {
    LuaTimer timer = new LuaTimer(context.script.qualified(call.name(3)), call.data(4));
    call.push(Ids.format(entity(call).setTimer(call.whole(2, "the delay"), timer).value()));
  }

  private void noField(HostCall call) {
    Kind kind = entity(call).kind();
    throw new IllegalArgumentException(
        "kind %s has no field %s; it has %s"
            .formatted(
                Names.quote(kind.name()),
                Names.quote(call.text(2, "the name of a field")),
                Names.list(kind.fields().stream().map(Field::name).toList())));
  }

  private Entity entity(HostCall call) {
    return context.entityAt(call, 1);
  }

  private Field field(HostCall call) {
    return context.index().fields.get((int) Math.abs(call.number(2, "a field")) - 1);
  }
}
