package dev.orrery.lua.internal.script;

import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.internal.job.WorldInternals.DimensionInternals;
import dev.orrery.lua.internal.sandbox.HostCall;
import dev.orrery.lua.internal.value.LuaTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one call into a script may reach: its dimension, and the entities that it has been given.
 */
final class ScriptContext {
  final ScriptDef script;
  private @Nullable ModelIndex index;
  private @Nullable Dimension dimension;
  private List<Entity> handles = new ArrayList<>(0);
  private Map<EntityId, Integer> numbers = new HashMap<>(0);

  ScriptContext(ScriptDef script) {
    this.script = script;
  }

  void enter(Dimension current) {
    dimension = current;
  }

  void leave() {
    dimension = null;
    if (!handles.isEmpty()) {
      handles = new ArrayList<>(0);
      numbers = new HashMap<>(0);
    }
  }

  boolean hasWorld() {
    return dimension != null;
  }

  /** The current dimension. A dry run has none, so there this ends the run. */
  Dimension dimension() {
    if (dimension == null) {
      throw new HostCall.ExitException();
    }
    return dimension;
  }

  DimensionInternals internals() {
    return (DimensionInternals) dimension();
  }

  ModelIndex index() {
    if (index == null) {
      index = new ModelIndex(internals().model(), script.engine);
    }
    return index;
  }

  /** The number by which Lua knows an entity in this call. */
  double numberOf(Entity entity) {
    return numbers.computeIfAbsent(
        entity.id(),
        unused -> {
          handles.add(entity);
          return handles.size();
        });
  }

  Entity entityAt(HostCall call, int argument) {
    return handles.get((int) call.number(argument, "an entity") - 1);
  }

  void push(HostCall call, @Nullable Entity entity) {
    call.push(entity == null ? null : numberOf(entity));
  }

  void pushAll(HostCall call, Iterable<Entity> entities) {
    LuaTable list = new LuaTable();
    entities.forEach(entity -> list.array.add(numberOf(entity)));
    call.charge(list.array.size());
    call.push(list);
  }
}
