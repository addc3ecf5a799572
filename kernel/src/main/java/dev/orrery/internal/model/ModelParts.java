package dev.orrery.internal.model;

import dev.orrery.Upgrade.Part;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.field.StorageDef;
import dev.orrery.internal.model.Versions.Owner;
import dev.orrery.internal.value.SavedNames;
import java.lang.reflect.RecordComponent;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** The names of a model's parts, as an upgrade gives them. Dimensions and objectives are none. */
final class ModelParts {
  private final Set<Entry> entries = new HashSet<>();

  private record Entry(Part part, Owner owner, String name) {}

  ModelParts(ModelDef model) {
    for (int number = 0; number < model.kindCount(); number++) {
      addFields(addOwner(Part.KIND, model.kind(number).name()), model.kind(number));
    }
    for (TypeDef type : model.types()) {
      Owner owner = addOwner(Part.DIMENSION_TYPE, type.name());
      addFields(owner, type.variables());
      type.storages().forEach(storage -> addStorage(owner, storage));
      type.layers().forEach(layer -> entries.add(new Entry(Part.LAYER, owner, layer.name())));
    }
    addFields(Owner.SHARED, model.shared().values());
    model.shared().homes().keySet().forEach(storage -> addStorage(Owner.SHARED, storage));
    for (String outbox : model.outboxNames()) {
      entries.add(new Entry(Part.OUTBOX, Owner.SHARED, outbox));
    }
    ReachableClasses classes = new ReachableClasses(model);
    for (ModelDef.HostState state : model.saves().hostStates()) {
      entries.add(new Entry(Part.HOST_STATE, Owner.NONE, state.name()));
      classes.addStored(state.codec());
    }

    for (Versions.Step step : model.saves().versions().steps()) {
      step.retired().values().forEach(classes::addField);
    }
    classes.all().forEach(this::addClass);
  }

  boolean has(Part part, Owner owner, String name) {
    return entries.contains(new Entry(part, owner, name));
  }

  /** The names of all parts of one sort. */
  Stream<String> names(Part part) {
    return entries.stream().filter(entry -> entry.part == part).map(Entry::name).distinct();
  }

  private Owner addOwner(Part part, String name) {
    entries.add(new Entry(part, Owner.NONE, name));
    return new Owner(part, name);
  }

  private void addFields(Owner owner, KindDef fields) {
    for (FieldDef field : fields.fieldDefs()) {
      entries.add(new Entry(Part.FIELD, owner, field.name()));
    }
  }

  private void addStorage(Owner owner, StorageDef<?> storage) {
    entries.add(new Entry(Part.STORAGE, owner, storage.name()));
  }

  private void addClass(Class<?> type) {
    if (type.isEnum()) {
      Owner owner = addOwner(Part.CLASS, SavedNames.of(type));
      for (Object constant : type.getEnumConstants()) {
        entries.add(new Entry(Part.CONSTANT, owner, ((Enum<?>) constant).name()));
      }
    } else if (type.isRecord()) {
      Owner owner = addOwner(Part.CLASS, SavedNames.of(type));
      for (RecordComponent component : type.getRecordComponents()) {
        entries.add(new Entry(Part.COMPONENT, owner, component.getName()));
      }
    }
  }
}
