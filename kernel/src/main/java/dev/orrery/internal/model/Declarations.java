package dev.orrery.internal.model;

import dev.orrery.Field;
import dev.orrery.Layer;
import dev.orrery.Storage;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.field.SpaceDef;
import dev.orrery.internal.field.StorageDef;
import dev.orrery.internal.layer.LayerDef;
import dev.orrery.internal.layer.LayerSpec;
import dev.orrery.internal.model.TypeDef.Hook;
import dev.orrery.internal.value.SavedNames;
import dev.orrery.internal.value.ValueCheck;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Holds one name to one meaning across a model, since names are what hashes and saves keep. */
final class Declarations {
  private final Map<String, Field> fields = new HashMap<>();
  private final Map<String, Class<?>> records = new HashMap<>();
  private final Map<String, StorageDef<?>> storages = new HashMap<>();
  private final Map<String, LayerSpec> layers = new HashMap<>();
  private final Map<String, SpaceDef> spaces = new LinkedHashMap<>();

  void addKind(KindDef kind) {
    for (SpaceDef space : kind.spaces()) {
      addOnce(spaces, "spaces", space.name(), space);
      addFields(space.variables());
    }
    addFields(kind.fields());
  }

  /** What the spaces keep in every dimension. */
  List<Field> variablesOfSpaces() {
    return spaces.values().stream().<Field>flatMap(space -> space.variables().stream()).toList();
  }

  void addFields(List<? extends Field> added) {
    added.forEach(field -> addOnce(fields, "fields", field.name(), field));
  }

  /** Adds the one hook that {@code hooks} may have for a class of message or timer. */
  <T> void addHook(Map<Class<?>, Hook<T>> hooks, String occasion, Class<?> type, T code) {
    addValue(occasion, type);
    addOnly(hooks, occasion, type, code);
  }

  static <T> void addOnly(Map<Class<?>, Hook<T>> hooks, String occasion, Class<?> type, T code) {
    String name = occasion + "(" + type.getSimpleName() + ")";
    if (hooks.putIfAbsent(type, new Hook<>(name, code)) != null) {
      throw new IllegalArgumentException("there are two hooks for " + name);
    }
  }

  /** Adds a record that must be a value. */
  void addValue(String occasion, Class<?> type) {
    if (!type.isRecord()) {
      throw new IllegalArgumentException(occasion + " needs a record class, not " + type.getName());
    }
    ValueCheck.require(type);
    addName(type);
  }

  void addName(Class<?> type) {
    Class<?> known = records.computeIfAbsent(SavedNames.of(type), name -> type);
    if (known != type) {
      throw new IllegalArgumentException(
          "the model has two records named %s: %s and %s"
              .formatted(type.getSimpleName(), known.getName(), type.getName()));
    }
  }

  StorageDef<?> addStorage(Storage<?> storage) {
    return addOnce(storages, "storages", storage.name(), (StorageDef<?>) storage);
  }

  LayerSpec addLayer(Layer layer) {
    return addOnce(layers, "layers", layer.name(), ((LayerDef) layer).spec());
  }

  /** Adds a declaration and returns it, or throws if a different one has its name. */
  static <T> T addOnce(Map<String, T> known, String sort, String name, T declared) {
    if (!known.computeIfAbsent(name, unused -> declared).equals(declared)) {
      throw new IllegalArgumentException(
          "the model has two different " + sort + " named " + Names.quote(name));
    }
    return declared;
  }

  Map<String, Class<?>> records() {
    return Map.copyOf(records);
  }
}
