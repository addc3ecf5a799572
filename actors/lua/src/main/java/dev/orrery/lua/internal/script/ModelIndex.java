package dev.orrery.lua.internal.script;

import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.Query;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.lua.internal.job.EngineDef;
import dev.orrery.lua.internal.sandbox.HostCall;
import dev.orrery.lua.internal.value.Literal;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds a model's kinds, fields and layers by the names that scripts use. */
final class ModelIndex {
  /** The fields of all kinds. Lua knows each by its index here. */
  final List<Field> fields;

  private final ModelDef model;
  private final Map<String, Kind> kinds = new LinkedHashMap<>();
  private final Map<Kind, Map<Field, @Nullable Object>> presets = new HashMap<>();

  ModelIndex(Model model, EngineDef engine) {
    this.model = (ModelDef) model;
    model.kinds().forEach(kind -> kinds.put(kind.name(), kind));
    fields = model.kinds().stream().flatMap(kind -> kind.fields().stream()).distinct().toList();
    for (Kind kind : model.kinds()) {
      Map<Field, @Nullable Object> values = new LinkedHashMap<>();
      engine
          .presetsOf(kind)
          .forEach(
              (name, value) ->
                  values.put(named("field", name, kind.fields()), Literal.read(value)));
      presets.put(kind, values);
    }
  }

  /** Gives an entity its kind's declared initial values, except in the fields that it kept. */
  void preset(Entity entity, List<Field> kept) {
    Objects.requireNonNull(presets.get(entity.kind()))
        .forEach(
            (field, value) -> {
              if (!kept.contains(field)) {
                FieldValues.write(entity, field, value);
              }
            });
  }

  Kind kindAt(HostCall call, int argument) {
    return Names.find("kind", call.text(argument, "the kind"), kinds);
  }

  Query queryAt(HostCall call, int argument) {
    return call.isNil(argument) ? Query.EVERYTHING : kindAt(call, argument);
  }

  Field spaceAt(HostCall call, int argument) {
    return space(model, call.text(argument, "the space"));
  }

  static Field space(Model model, String name) {
    return named("space", name, Collections.unmodifiableList(((ModelDef) model).spaces()));
  }

  Field sharedAt(HostCall call, int argument) {
    return named("shared value", call.text(argument, "the name"), model.sharedValues());
  }

  static Field named(String what, String name, List<Field> among) {
    return Names.find(what, name, among, Field::name);
  }
}
