package dev.orrery.lua.internal.script;

import dev.orrery.Command;
import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Field;
import dev.orrery.internal.job.WorldInternals;
import dev.orrery.lua.LuaValue;
import dev.orrery.lua.internal.value.Literal;

/**
 * What a Lua command does to one entity. It is itself a command, so that it can reach any node.
 * Journals hold the names of this record, its components and its verbs.
 */
record EntityAccess(EntityId entity, Verb verb, String field, LuaValue value)
    implements Command.OnEntity<LuaValue> {
  /** Whether to read a field, write a field, remove the entity, or move it in a space. */
  enum Verb {
    GET,
    SET,
    REMOVE,
    MOVE
  }

  @Override
  public LuaValue runOn(Dimension dimension, Entity found) {
    Object answer = null;
    switch (verb) {
      case GET -> answer = FieldValues.read(found, fieldOf(found));
      case SET -> FieldValues.write(found, fieldOf(found), Literal.read(value));
      case REMOVE -> found.remove();
      case MOVE ->
          SpaceFunctions.moveTo(
              ModelIndex.space(((WorldInternals) dimension).model(), field),
              found,
              value.as(double[].class));
    }
    return Literal.valueOf(answer, field);
  }

  private Field fieldOf(Entity found) {
    return ModelIndex.named("field", field, found.kind().fields());
  }
}
