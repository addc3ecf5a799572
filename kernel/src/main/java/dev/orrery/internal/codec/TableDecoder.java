package dev.orrery.internal.codec;

import dev.orrery.Field;
import dev.orrery.Upgrade;
import dev.orrery.internal.base.LongList;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.StoredList;
import dev.orrery.internal.entity.StoredMap;
import dev.orrery.internal.field.ColumnType;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.field.SpaceDef;
import dev.orrery.internal.format.Blob;
import dev.orrery.internal.format.MalformedException;
import dev.orrery.internal.format.MapValue;
import dev.orrery.internal.format.Struct;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.model.Versions;
import dev.orrery.internal.page.ArrayType;
import dev.orrery.internal.page.Column;
import dev.orrery.internal.page.PagedTable;
import dev.orrery.internal.page.Paging;
import dev.orrery.internal.page.Schema;
import dev.orrery.internal.value.Codec;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Loads saved tables into the model's, column by column. */
final class TableDecoder {
  /**
   * What loaded lists and maps are marked with: no world's own, so each is copied to be changed.
   */
  private static final Object UNOWNED = new Object();

  private final Binder binder;
  private final UpgradeMapping upgrades;
  private final PageReader pages;
  private final StateDecoder decoder;

  /** A saved column, and what makes a cell of each of its plain values. */
  private record Source(Struct column, Function<@Nullable Object, @Nullable Object> cellOf) {}

  TableDecoder(StateDecoder decoder) {
    this.decoder = decoder;
    upgrades = decoder.upgrades;
    binder = decoder.binder;
    pages = decoder.pages;
  }

  /**
   * Loads a kind's table, or one of variables.
   *
   * @param paging where its pages go if they do not fit, or null for nowhere
   * @param onRetired takes a table of the retired fields, if the save has any
   */
  PagedTable load(
      SavedTable saved,
      KindDef kind,
      Versions.Owner owner,
      @Nullable Paging paging,
      Consumer<EntityTable> onRetired) {
    Map<Column, Source> sources = idsAndLinks(saved);
    Map<Column, Source> retiredSources = idsAndLinks(saved);
    List<Field> retired = new ArrayList<>();
    for (Struct column : saved.columns.subList(SavedTable.OWN_COLUMNS, saved.columns.size())) {
      Versions.Fate fate = upgrades.fateOf(Upgrade.Part.FIELD, column.text("name"), owner);
      String name = fate.name();
      if (name != null) {
        FieldDef field =
            kind.fieldDefs().stream()
                .filter(own -> own.name().equals(name))
                .findFirst()
                .orElseThrow(
                    () -> upgrades.unknown(Upgrade.Part.FIELD, kind.name() + "." + name, ""));
        if (sources.put(field.column(), sourceOf(column, field, fate.widened())) != null) {
          throw UpgradeMapping.clash("fields", name);
        }
      } else if (fate.retired() != null) {
        retired.add(fate.retired());
        retiredSources.put(
            fate.retired().column(), sourceOf(column, fate.retired(), fate.widened()));
      }
    }
    // An entity that is in no space never sleeps.
    Paging ifAsleep = kind.spaces().isEmpty() ? null : paging;
    PagedTable rows = load(saved, emptyTable(kind, ifAsleep), sources);
    for (SpaceDef space : decoder.model.spaces()) {
      for (FieldDef min : space.origin()) {
        // A space that was saved with no origin stays where it was, as it keeps its size.
        if (sources.containsKey(space.variables().get(0).column())
            && !sources.containsKey(min.column())) {
          rows.setDouble(min.column(), 0, 0);
        }
      }
    }
    if (!retired.isEmpty()) {
      KindDef old = new KindDef(kind.name(), retired);
      onRetired.accept(
          new EntityTable(0, old, load(saved, emptyTable(old, ifAsleep), retiredSources)));
    }
    return rows;
  }

  private PagedTable emptyTable(KindDef kind, @Nullable Paging paging) {
    PagedTable rows = new PagedTable(kind.schema());
    if (paging != null) {
      rows.pageTo(paging, new SwapCodec(decoder.model, kind));
    }
    return rows;
  }

  /** Loads a map by name. An entry goes if an upgrade has dropped its value. */
  KeyedRows loadKeyed(Struct table, Slot value) {
    Slot key = Slot.of(String.class, "a name");
    PagedTable rows =
        load(
            table,
            KeyedRows.schemaFor(value.raw()),
            column -> column.name().equals("key") ? key : value);
    return KeyedRows.over(value.raw(), rows);
  }

  /** Loads a table with a fixed schema. A row goes if an upgrade has dropped what it held. */
  PagedTable load(Struct table, Schema schema, Class<?> valueType) {
    Slot value = Slot.of(valueType, table.text("name"));
    return load(table, schema, column -> value);
  }

  private PagedTable load(Struct table, Schema schema, Function<Column, Slot> slots) {
    SavedTable saved = new SavedTable(table, pages);
    Map<Column, Source> sources = new HashMap<>();
    for (int i = 0; saved.rows > 0 && i < schema.columns().size(); i++) {
      Column column = schema.columns().get(i);
      Slot slot = slots.apply(column);
      sources.put(
          column,
          new Source(
              ownColumn(saved, i, column),
              node -> Objects.requireNonNull(binder.bind(node, slot))));
    }
    PagedTable rows = load(saved, new PagedTable(schema), sources);
    for (Column column : schema.columns()) {
      for (int row = rows.size() - 1; column.arrayType() == ArrayType.OBJECT && row >= 0; row--) {
        if (rows.getObject(column, row) == Binder.DROPPED) {
          rows.swapRemove(row);
        }
      }
    }
    return rows;
  }

  /** The links of a kind's entities, for a kind that is left out. */
  static void addLinks(SavedTable saved, LongList links) {
    for (int page = 0; page < saved.pageCount(); page++) {
      Arrays.stream((int[]) saved.read(ownColumn(saved, 1, KindDef.LINK), page))
          .filter(link -> link != 0)
          .forEach(links::add);
    }
  }

  private static Map<Column, Source> idsAndLinks(SavedTable saved) {
    Map<Column, Source> sources = new HashMap<>();
    sources.put(KindDef.ID, new Source(ownColumn(saved, 0, KindDef.ID), node -> node));
    sources.put(KindDef.LINK, new Source(ownColumn(saved, 1, KindDef.LINK), node -> node));
    return sources;
  }

  private static Struct ownColumn(SavedTable saved, int position, Column column) {
    Struct found = position < saved.columns.size() ? saved.columns.get(position) : null;
    if (found == null
        || !found.text("name").equals(column.name())
        || SavedTable.typeOf(found).arrayType != column.arrayType()) {
      throw new MalformedException("has a table with no column " + Names.quote(column.name()));
    }
    return found;
  }

  /** The cell that a plain value makes in a field's column. */
  @Nullable Object cellOf(FieldDef field, @Nullable Object node) {
    return field.column().arrayType() == ArrayType.OBJECT
        ? cellsOf(field, false).apply(node)
        : node;
  }

  /** Makes the cells of a field's page of its plain values, in place. */
  void bindAll(FieldDef field, @Nullable Object[] page) {
    Function<@Nullable Object, @Nullable Object> cellOf = cellsOf(field, false);
    for (int i = 0; i < page.length; i++) {
      page[i] = cellOf.apply(page[i]);
    }
  }

  private Source sourceOf(Struct column, FieldDef field, boolean widened) {
    ColumnType saved = SavedTable.typeOf(column);
    ColumnType now = ColumnType.of(field);
    if (saved != now && !(widened && saved.widensTo(now))) {
      throw upgrades.changed(Upgrade.Part.FIELD, field.name(), saved, now, saved.widensTo(now));
    }
    return new Source(column, cellsOf(field, widened));
  }

  private Function<@Nullable Object, @Nullable Object> cellsOf(FieldDef field, boolean widened) {
    Function<@Nullable Codec<?>, Slot> slotOf =
        codec ->
            new Slot(
                codec == null ? Long.class : codec.stored(),
                Upgrade.Part.FIELD,
                field.name(),
                widened);
    if (field instanceof FieldDef.OfList<?> list) {
      Slot element = slotOf.apply(list.elements());
      return node -> node == null ? null : listOf(Struct.as(List.class, node, "a list"), element);
    }
    if (field instanceof FieldDef.OfMap<?, ?> map) {
      Slot key = slotOf.apply(map.keys());
      Slot value = slotOf.apply(map.values());
      return node ->
          node == null ? null : mapOf(Struct.as(MapValue.class, node, "a map"), key, value);
    }
    Slot slot = slotOf.apply(field instanceof FieldDef.OfValue<?> value ? value.codec() : null);
    return node -> {
      Object value = binder.bind(node, slot);
      return value == null || value == Binder.DROPPED ? field.column().initial() : value;
    };
  }

  private StoredList listOf(List<?> nodes, Slot element) {
    StoredList list = StoredList.of(null).copyFor(UNOWNED);
    nodes.forEach(node -> list.items.add(Objects.requireNonNull(binder.bind(node, element))));
    list.items.removeIf(item -> item == Binder.DROPPED);
    return list;
  }

  private StoredMap mapOf(MapValue pairs, Slot keySlot, Slot valueSlot) {
    StoredMap map = StoredMap.of(null).copyFor(UNOWNED);
    for (Iterator<@Nullable Object> nodes = pairs.keysAndValues().iterator(); nodes.hasNext(); ) {
      Object key = binder.bind(nodes.next(), keySlot);
      Binder.putEntry(map.entries, key, binder.bind(nodes.next(), valueSlot), keySlot);
    }
    return map;
  }

  private PagedTable load(SavedTable saved, PagedTable empty, Map<Column, Source> sources) {
    return empty.load(
        saved.rows,
        (column, number, page, version, rows) -> {
          long trees = decoder.treesToMigrate;
          Source source = sources.get(column);
          if (source == null) {
            IntStream.range(0, rows).forEach(row -> Array.set(page, row, column.initial()));
          } else if (SavedTable.typeOf(source.column).arrayType != column.arrayType()) {
            Object narrow = saved.read(source.column, number);
            IntStream.range(0, rows).forEach(row -> Array.set(page, row, Array.get(narrow, row)));
          } else {
            fill(saved, source, number, page, version);
          }
          // A migration changes a tree in place, which a copy on disk would miss.
          return trees == decoder.treesToMigrate;
        });
  }

  private void fill(SavedTable saved, Source source, int number, Object page, Object version) {
    Object stored = source.column.list("pages").get(number);
    pages.read(stored, page, saved.rowsIn(number));
    if (page instanceof Object[] cells) {
      for (int row = 0; row < saved.rowsIn(number); row++) {
        cells[row] = source.cellOf.apply(cells[row]);
      }
    }
    if (stored instanceof Blob) {
      // A page in frames of its own and the value that names it never point into each other.

      binder.forget();
      // A page of values holds names, which mean what they do in the version that wrote it.
      if (upgrades.isCurrent() || !(page instanceof Object[])) {
        pages.noteUnchanged(stored, version, saved.rowsIn(number));
      }
    }
  }
}
