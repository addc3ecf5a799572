package dev.orrery.internal.digest;

import dev.orrery.Upgrade;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.field.StorageDef;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.model.ReachableClasses;
import dev.orrery.internal.model.TypeDef;
import dev.orrery.internal.value.SavedNames;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Names what a model declares that a later model may add to with no migration: the fields of each
 * kind, the variables, storages and layers of each type of dimension, the shared values, parameters
 * and storages, and the components of records. An example is {@code kind walker/x}.
 */
public final class DeclaredNames {
  /** The owner of the shared values and storages. */
  public static final String SHARED = "shared";

  private final Set<String> names = new TreeSet<>();

  private DeclaredNames() {}

  /** The names of a model, sorted. */
  public static List<String> of(ModelDef model) {
    DeclaredNames found = new DeclaredNames();
    for (int number = 0; number < model.kindCount(); number++) {
      found.addFields(kind(model.kind(number)), model.kind(number));
    }
    for (TypeDef type : model.types()) {
      found.addFields(type(type), type.variables());
      found.addStorages(type(type), type.storages());
      type.layers()
          .forEach(
              layer -> found.names.add(declaration(Upgrade.Part.LAYER, type(type), layer.name())));
    }
    found.addFields(SHARED, model.shared().values());
    found.addStorages(SHARED, model.shared().homes().keySet());
    new ReachableClasses(model)
        .all().stream()
            .filter(Class::isRecord)
            .collect(Collectors.groupingBy(DeclaredNames::record))
            .values()
            .forEach(found::addRecords);
    return List.copyOf(found.names);
  }

  /**
   * The names that only one of two collections has, sorted. Doing it twice gives the first back.
   */
  public static List<String> difference(Collection<String> some, Collection<String> others) {
    Set<String> either = new TreeSet<>(some);
    for (String name : new HashSet<>(others)) {
      if (!either.remove(name)) {
        either.add(name);
      }
    }
    return List.copyOf(either);
  }

  /** The owner of the variables, storages and layers of a type of dimension. */
  public static String type(TypeDef type) {
    return "dimension " + type.name();
  }

  static String kind(KindDef kind) {
    return "kind " + kind.name();
  }

  /** A field, a variable, a shared value or a component. */
  static String part(String owner, String name) {
    return owner + "/" + name;
  }

  /** A storage or a layer, such as {@code storage of shared/accounts}. */
  static String declaration(Upgrade.Part sort, String owner, String name) {
    return sort.name().toLowerCase(Locale.ROOT) + " of " + part(owner, name);
  }

  /** A record by the name that it is saved under, which stays when its code moves. */
  static String record(Class<?> type) {
    return "record " + SavedNames.of(type);
  }

  /** The name of a record that shares its saved name with others. */
  static String namesake(Class<?> type) {
    return "class " + type.getName();
  }

  private void addFields(String owner, KindDef kind) {
    for (FieldDef field : kind.fieldDefs()) {
      names.add(part(owner, field.name()));
    }
  }

  private void addStorages(String owner, Collection<StorageDef<?>> storages) {
    for (StorageDef<?> storage : storages) {
      names.add(declaration(Upgrade.Part.STORAGE, owner, storage.name()));
    }
  }

  private void addRecords(List<Class<?>> ofOneName) {
    for (Class<?> type : ofOneName) {
      addComponents(record(type), type);
      if (ofOneName.size() > 1) {
        addComponents(namesake(type), type);
      }
    }
  }

  private void addComponents(String owner, Class<?> type) {
    names.add(owner);
    for (RecordComponent component : type.getRecordComponents()) {
      names.add(part(owner, component.getName()));
    }
  }
}
