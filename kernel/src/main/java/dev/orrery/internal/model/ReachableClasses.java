package dev.orrery.internal.model;

import dev.orrery.Command;
import dev.orrery.Job;
import dev.orrery.Request;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.value.Codec;
import dev.orrery.internal.value.ValueSchema;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Collects the classes that stored values may have, through components, variants and answers. */
public final class ReachableClasses {
  private final Set<Class<?>> classes = new LinkedHashSet<>();

  /** Starts with the classes of a model's fields, storages and declared records. */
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

  /** Each class that has been reached, once. */
  public List<Class<?>> all() {
    return List.copyOf(classes);
  }

  /** The classes that a field's cells hold: none for a primitive, and two for a map of values. */
  static List<Class<?>> storedIn(FieldDef field) {
    Stream<Codec<?>> codecs = Stream.empty();
    if (field instanceof FieldDef.OfValue<?> value) {
      codecs = Stream.of(value.codec());
    } else if (field instanceof FieldDef.OfList<?> list) {
      codecs = Stream.ofNullable(list.elements());
    } else if (field instanceof FieldDef.OfMap<?, ?> map) {
      codecs = Stream.concat(Stream.of(map.keys()), Stream.ofNullable(map.values()));
    }
    return codecs.<Class<?>>map(Codec::stored).toList();
  }

  void addField(FieldDef field) {
    storedIn(field).forEach(this::addType);
  }

  void addStored(Codec<?> codec) {
    addType(codec.stored());
  }

  private void addType(Type type) {
    if (type instanceof ParameterizedType generic) {
      addType(generic.getRawType());
      Stream.of(generic.getActualTypeArguments()).forEach(this::addType);
    } else if (type instanceof Class<?> plain && classes.add(plain)) {
      ValueSchema.of(plain).referencedTypes().forEach(this::addType);
      if (plain.isRecord()) {
        addAnswerOf(plain);
      }
    }
  }

  private void addAnswerOf(Class<?> record) {
    if (Command.class.isAssignableFrom(record)) {
      addType(AnswerTypes.ofCommand(record));
    }
    if (Job.class.isAssignableFrom(record)) {
      addType(AnswerTypes.ofJob(record));
    }
    if (Request.class.isAssignableFrom(record)) {
      addType(AnswerTypes.ofRequest(record));
    }
  }
}
