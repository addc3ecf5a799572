package dev.orrery.internal.model;

import dev.orrery.DimensionBuilder;
import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.internal.base.Ids;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.field.KindDef;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** Checks each part of a model as it is added. */
public final class ModelBuilder implements Model.Builder {
  private final Declarations declarations = new Declarations();
  private final Map<String, KindDef> kinds = new LinkedHashMap<>();
  private final Map<String, TypeDef> types = new LinkedHashMap<>();
  private final Map<String, TypeDef> dimensions = new LinkedHashMap<>();
  private final Map<Class<?>, Hook<Model.EntityTimerHook<Record>>> onEntityTimer = new HashMap<>();

  @Override
  public Model.Builder kinds(Kind... added) {
    for (Kind kind : added) {
      requireNew(kinds, "kind", kind.name());
      declarations.addFields(kind.fields());
      kinds.put(kind.name(), (KindDef) kind);
    }
    return this;
  }

  @Override
  public Model.Builder dimension(String name, Consumer<DimensionBuilder> description) {
    requireNew(dimensions, "dimension", name);
    return dimensionType(name, description).dimension(name, name);
  }

  @Override
  public Model.Builder dimension(String name, String type) {
    requireNew(dimensions, "dimension", name);
    TypeDef known = types.get(type);
    if (known == null) {
      throw new IllegalArgumentException(
          "there is no dimension type %s yet; there are %s"
              .formatted(Names.quote(type), Names.list(types.keySet())));
    }
    if (dimensions.size() == Ids.ORDINALS) {
      throw new IllegalArgumentException("a world has at most " + Ids.ORDINALS + " dimensions");
    }
    dimensions.put(name, known);
    return this;
  }

  @Override
  public Model.Builder dimensionType(String name, Consumer<DimensionBuilder> description) {
    requireNew(types, "dimension type", name);
    TypeBuilder type = new TypeBuilder(name, declarations);
    description.accept(type);
    types.put(name, type.build());
    return this;
  }

  @Override
  public <T extends Record> Model.Builder onEntityTimer(
      Class<T> type, Model.EntityTimerHook<T> hook) {
    Objects.requireNonNull(hook, "hook");
    declarations.addHook(
        onEntityTimer,
        "onEntityTimer",
        type,
        (dimension, entity, value) -> hook.fired(dimension, entity, type.cast(value)));
    return this;
  }

  @Override
  public Model build() {
    return new ModelDef(
        List.copyOf(kinds.values()),
        Collections.unmodifiableMap(new LinkedHashMap<>(dimensions)),
        Map.copyOf(onEntityTimer));
  }

  private static void requireNew(Map<String, ?> known, String what, String name) {
    if (known.containsKey(Names.check(what, name))) {
      throw new IllegalArgumentException(
          "the model already has a " + what + " named " + Names.quote(name));
    }
  }
}
