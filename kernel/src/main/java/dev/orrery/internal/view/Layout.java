package dev.orrery.internal.view;

import dev.orrery.Field;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.field.SpaceDef;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.page.ArrayType;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The fields that a view shows of one kind, and where a copy has each. */
final class Layout {
  final KindDef kind;
  final List<Field> fields;

  /** The first of {@link #numbers} are this many coordinates. A copy has those as doubles. */
  final int axes;

  final FieldDef[] numbers;
  final FieldDef[] objects;

  /** How many longs a copy has: its id, and its numbers. */
  final int stride;

  Layout(Selection selection, int kindNumber, ModelDef model) {
    kind = model.kind(kindNumber);
    SpaceDef space = Objects.requireNonNull(selection.spaceIn(model));
    axes = space.parts().size();
    List<FieldDef> all =
        Stream.concat(space.parts().stream().map(Field::name), selection.fields().stream())
            .distinct()
            .flatMap(name -> kind.fieldDefs().stream().filter(own -> own.name().equals(name)))
            .toList();
    fields = List.copyOf(all);
    numbers = all.stream().filter(field -> !holdsObjects(field)).toArray(FieldDef[]::new);
    objects = all.stream().filter(Layout::holdsObjects).toArray(FieldDef[]::new);
    stride = 1 + numbers.length;
  }

  static boolean holdsObjects(FieldDef field) {
    return field.column().arrayType() == ArrayType.OBJECT;
  }

  /** A field's position among the {@link #numbers} or the {@link #objects}. */
  @SuppressWarnings("ReferenceEquality") // One that is only equal takes the slow way.
  int positionIn(FieldDef[] some, Field field) {
    for (int i = 0; i < some.length; i++) {
      if (some[i] == field) {
        return i;
      }
    }
    for (int i = 0; i < some.length; i++) {
      if (some[i].name().equals(field.name()) && kind.has(field)) {
        return i;
      }
    }
    throw lacks(field);
  }

  IllegalArgumentException lacks(Field field) {
    return new IllegalArgumentException(
        "the view shows no field %s of kind %s; it shows %s"
            .formatted(
                Names.quote(field.name()),
                Names.quote(kind.name()),
                Names.list(fields.stream().map(Field::name).toList())));
  }
}
