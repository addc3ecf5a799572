package dev.orrery.internal.model;

import dev.orrery.Command;
import dev.orrery.Job;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.value.Codec;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the classes that stored values may have, through components, variants and answers. */
public final class ReachableClasses {
  private final Set<Class<?>> classes = new LinkedHashSet<>();

  /** Starts with those of a model's fields, storages and declared records. */
  public ReachableClasses(ModelDef model) {
    for (int number = 0; number < model.kindCount(); number++) {
      model.kind(number).fieldDefs().forEach(this::addField);
    }
    for (TypeDef type : model.types()) {
      type.variables().fieldDefs().forEach(this::addField);
      type.storages().forEach(storage -> addStored(storage.codec()));
    }
    model.shared().values().fieldDefs().forEach(this::addField);
    model.shared().homes().keySet().forEach(storage -> addStored(storage.codec()));
    model.saves().records().values().forEach(this::addType);
  }

  /** Each class so far, once. */
  public List<Class<?>> all() {
    return List.copyOf(classes);
  }

  void addField(FieldDef field) {
    if (field instanceof FieldDef.OfValue<?> value) {
      addStored(value.codec());
    } else if (field instanceof FieldDef.OfList<?> list) {
      addStored(list.elements());
    } else if (field instanceof FieldDef.OfMap<?, ?> map) {
      addStored(map.keys());
      addStored(map.values());
    }
  }

  void addStored(@Nullable Codec<?> codec) {
    if (codec != null) {
      addType(codec.stored());
    }
  }

  private void addType(Type type) {
    if (type instanceof ParameterizedType generic) {
      addType(generic.getRawType());
      Stream.of(generic.getActualTypeArguments()).forEach(this::addType);
    } else if (type instanceof Class<?> plain && classes.add(plain)) {
      if (plain.isRecord()) {
        addPartsOf(plain);
      } else if (plain.isSealed() && plain.isInterface()) {
        Stream.of(plain.getPermittedSubclasses()).forEach(this::addType);
      }
    }
  }

  private void addPartsOf(Class<?> record) {
    for (RecordComponent component : record.getRecordComponents()) {
      addType(component.getGenericType());
    }
    if (Command.class.isAssignableFrom(record)) {
      addType(AnswerTypes.ofCommand(record));
    }
    if (Job.class.isAssignableFrom(record)) {
      addType(AnswerTypes.ofJob(record));
    }
  }
}
