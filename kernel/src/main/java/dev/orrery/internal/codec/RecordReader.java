package dev.orrery.internal.codec;

import dev.orrery.Upgrade;
import dev.orrery.ValueList;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.codec.SaveDecoder.MismatchException;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.format.Struct;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.layer.CellType;
import dev.orrery.internal.layer.LayerCells;
import dev.orrery.internal.model.Versions;
import dev.orrery.internal.page.PagedTable;
import dev.orrery.internal.page.Schema;
import dev.orrery.internal.state.Contents;
import dev.orrery.internal.state.StateReader;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Gives the kernel's state the members of one saved record, with the names that the model has now.
 */
final class RecordReader implements StateReader {
  private final StateDecoder decoder;
  private final UpgradeMapping upgrades;
  private final Struct saved;

  /** The name of the dimension that the record belongs to, or that of the world. */
  private final String dimension;

  /** The owner of its declarations, as the save names it. */
  private final Versions.Owner owner;

  /** Its variables, which have the name that the owner has now. */
  private final KindDef variables;

  private final boolean isPaged;
  private final Set<String> unread;
  private final List<EntityTable> variablesRead = new ArrayList<>(1);

  RecordReader(
      StateDecoder decoder,
      Struct saved,
      String dimension,
      Versions.Owner owner,
      KindDef variables,
      boolean isPaged) {
    this.isPaged = isPaged;
    this.decoder = decoder;
    this.saved = saved;
    this.dimension = dimension;
    this.owner = owner;
    this.variables = variables;
    upgrades = decoder.upgrades;
    unread = new TreeSet<>(saved.shape.parts());
  }

  /** Throws for a sort of state that a later version has added, which would otherwise be lost. */
  void requireAllRead() {
    if (!unread.isEmpty()) {
      throw new MismatchException(
          "it holds %s, which only a later version of Orrery can read"
              .formatted(Names.list(unread)));
    }
  }

  /** The record, once a member of it is noted as read. */
  private Struct reading(String member) {
    unread.remove(member);
    return saved;
  }

  @Override
  public boolean has(String member) {
    return saved.has(member);
  }

  @Override
  public long number(String member) {
    return reading(member).whole(member);
  }

  @Override
  public int count(String member) {
    return reading(member).count(member);
  }

  @Override
  public <T> @Nullable T value(String member, Class<T> type) {
    Object value = decoder.binder.bind(reading(member).any(member), Slot.of(type, member));
    return value == null || value == Binder.DROPPED ? null : Struct.as(type, value, member);
  }

  @Override
  public <T> ValueList<T> values(String member, Class<T> elementType) {
    List<?> plain = reading(member).list(member);
    return ValueList.copyOf(decoder.binder.bindAll(plain, elementType, member).toList());
  }

  @Override
  public PagedTable table(String member, Schema schema, Class<?> valueType) {
    return decoder.tables.load(reading(member).struct(member), schema, valueType);
  }

  @Override
  public KeyedRows keyedRows(String member, Class<?> valueType) {
    return decoder.tables.loadKeyed(reading(member).struct(member), Slot.of(valueType, member));
  }

  @Override
  public Map<String, KeyedRows> tables(String member, Upgrade.Part sort, Class<?> valueType) {
    Map<String, KeyedRows> loaded = new HashMap<>();
    Slot value = Slot.of(valueType, member);
    for (Struct table : reading(member).structs(member)) {
      String name = upgrades.nameOf(sort, table.text("name"));
      if (name != null && loaded.put(name, decoder.tables.loadKeyed(table, value)) != null) {
        throw UpgradeMapping.clash(member, name);
      }
    }
    return loaded;
  }

  @Override
  public Map<String, KeyedRows> declaredTables(
      String member, Upgrade.Part sort, Map<String, KeyedRows> declared) {
    Map<String, KeyedRows> loaded = new HashMap<>(declared);
    for (Struct table : reading(member).structs(member)) {
      Versions.Fate fate = upgrades.fateOf(sort, table.text("name"), owner);
      String name = fate.name();
      if (name != null && table.count("rows") > 0) {
        KeyedRows empty = target(sort, name, loaded, entries -> entries.size() == 0);
        loaded.put(
            name,
            decoder.tables.loadKeyed(table, new Slot(empty.valueType, sort, name, fate.widened())));
      }
    }
    return loaded;
  }

  @Override
  public void layers(String member, Collection<LayerCells> declared) {
    Map<String, LayerCells> byName =
        declared.stream().collect(Collectors.toMap(cells -> cells.spec.name(), cells -> cells));
    for (Struct each : reading(member).structs(member)) {
      SavedLayer layer = new SavedLayer(each);
      Versions.Fate fate = upgrades.fateOf(Upgrade.Part.LAYER, layer.spec.name(), owner);
      String name = fate.name();
      if (name != null && !layer.pages.isEmpty()) {
        LayerCells blank = target(Upgrade.Part.LAYER, name, byName, cells -> cells.bytes() == 0);
        CellType then = layer.spec.type();
        CellType now = blank.spec.type();
        if (then != now && !(fate.widened() && then.fitsInto(now))) {
          throw upgrades.changed(Upgrade.Part.LAYER, name, then, now, then.fitsInto(now));
        }
        blank.pageTo(isPaged ? decoder.paging : null);
        layer.loadInto(blank, decoder.pages);
      }
    }
  }

  /** What is declared under a name, which must be there, and still be empty. */
  private <T> T target(
      Upgrade.Part sort, String name, Map<String, T> declared, Predicate<T> isEmpty) {
    T target = declared.get(name);
    if (target == null) {
      throw upgrades.unknown(sort, variables.name() + "." + name, "");
    }
    if (!isEmpty.test(target)) {
      throw UpgradeMapping.clash("parts", name);
    }
    return target;
  }

  @Override
  public PagedTable variables(String member, KindDef declared) {
    SavedTable table = SavedTable.ofVariables(reading(member).struct(member), decoder.pages);
    PagedTable row =
        decoder.tables.load(
            table,
            declared,
            owner,
            null,
            retired -> decoder.retired.addVariables(dimension, retired));
    variablesRead.add(new EntityTable(EntityTable.VARIABLES, declared, row));
    return row;
  }

  @Override
  public Population population(String member) {
    return decoder.population(
        reading(member).struct(member), isPaged, decoder.retired::addEntities, variablesRead);
  }

  @Override
  public Contents contents(String member, Contents empty) {
    RecordReader in =
        new RecordReader(
            decoder, reading(member).struct(member), dimension, owner, variables, isPaged);
    Contents contents = empty.readFrom(in);
    in.requireAllRead();
    decoder.binder.forget();
    return contents;
  }
}
