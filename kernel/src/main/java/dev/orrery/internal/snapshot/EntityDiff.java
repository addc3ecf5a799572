package dev.orrery.internal.snapshot;

import dev.orrery.Changes;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Field;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.LongMap;
import dev.orrery.internal.entity.CellValues;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.entity.StoredList;
import dev.orrery.internal.entity.StoredMap;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.page.ArrayType;
import dev.orrery.internal.page.Block;
import dev.orrery.internal.page.Column;
import dev.orrery.internal.page.PagedTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Compares two frozen populations. Only rows in pages that are not shared can differ. Their
 * entities are paired by id, since a removal moves another entity into the gap.
 */
final class EntityDiff {
  private final Lease before;
  private final Lease after;
  private final LongMap addressesBefore = new LongMap();
  private final LongMap addressesAfter = new LongMap();
  private final LongStream.Builder candidates = LongStream.builder();

  /**
   * False for two forks, or two dimensions of one name. Then no cell can be trusted by its bits.
   */
  private final boolean sharesHistory;

  EntityDiff(Lease before, Lease after) {
    sharesHistory = before.population.sharesHistoryWith(after.population);
    this.before = before;
    this.after = after;
  }

  List<Changes.EntityChange> entities() {
    for (int kind = 0; kind < after.population.model.kindCount(); kind++) {
      addDifferingRows(kind);
    }
    addRiders(before.population, after.population);
    addRiders(after.population, before.population);
    // With the top bit flipped, signed order is the order of ids.
    return candidates
        .build()
        .map(id -> id ^ Long.MIN_VALUE)
        .sorted()
        .distinct()
        .mapToObj(flipped -> compare(flipped ^ Long.MIN_VALUE))
        .filter(Objects::nonNull)
        .toList();
  }

  /** The fields of the second row that the first lacks, or in which it differs. */
  List<Field> fields(EntityTable then, int thenRow, EntityTable now, int nowRow) {
    List<Field> differing = new ArrayList<>();
    Block thenBlock = then.rows.blockOf(thenRow);
    Block nowBlock = now.rows.blockOf(nowRow);
    int thenIndex = PagedTable.indexOf(thenRow);
    int nowIndex = PagedTable.indexOf(nowRow);
    for (FieldDef field : now.kind.fieldDefs()) {
      Column column = field.column();
      boolean same =
          then.kind.has(field)
              && (sharesHistory || !field.holdsRefs())
              && nowBlock.sameCell(column, nowIndex, thenBlock, thenIndex);
      if (!same
          && then.kind.has(field)
          && (column.arrayType() == ArrayType.OBJECT || field.holdsRefs())) {
        same =
            (sharesHistory
                    && holdSameRefs(field, then.cell(field, thenRow), now.cell(field, nowRow)))
                || meaning(before, field, then, thenRow).equals(meaning(after, field, now, nowRow));
      }
      if (!same) {
        differing.add(field);
      }
    }
    return Collections.unmodifiableList(differing);
  }

  private void addDifferingRows(int kind) {
    PagedTable then = rowsOf(before.population, kind);
    PagedTable now = rowsOf(after.population, kind);
    (sharesHistory
            ? now.differingRows(then).stream()
            : IntStream.range(0, Math.max(then.size(), now.size())))
        .forEach(
            row -> {
              if (row < then.size()) {
                addCandidate(
                    addressesBefore, then.getLong(KindDef.ID, row), RowAddress.of(kind, row));
              }
              if (row < now.size()) {
                addCandidate(
                    addressesAfter, now.getLong(KindDef.ID, row), RowAddress.of(kind, row));
              }
            });
  }

  /** A rider that is no candidate yet has a row that is the same in both. */
  private void addRiders(Population one, Population other) {
    one.links
        .ridersThatDifferFrom(other.links)
        .forEach(
            address -> {
              long id = one.idAt(address);
              if (addressesBefore.get(id) == RowAddress.NOWHERE
                  && addressesAfter.get(id) == RowAddress.NOWHERE) {
                addCandidate(addressesBefore, id, address);
                addressesAfter.put(id, address);
              }
            });
  }

  private void addCandidate(LongMap addresses, long id, long address) {
    addresses.put(id, address);
    candidates.add(id);
  }

  private Changes.@Nullable EntityChange compare(long id) {
    long then = addressesBefore.get(id);
    long now = addressesAfter.get(id);
    if (now == RowAddress.NOWHERE) {
      return new Change(new EntityId(id), before.handle(then), null, List.of());
    }
    Entity entity = after.handle(now);
    if (then == RowAddress.NOWHERE) {
      return new Change(new EntityId(id), null, entity, entity.kind().fields());
    }
    Entity earlier = before.handle(then);
    List<Field> fields =
        fields(
            before.population.tableAt(then),
            RowAddress.row(then),
            after.population.tableAt(now),
            RowAddress.row(now));
    boolean same =
        fields.isEmpty()
            && RowAddress.table(then) == RowAddress.table(now)
            && Objects.equals(earlier.mount(), entity.mount());
    return same ? null : new Change(new EntityId(id), earlier, entity, fields);
  }

  /** A list that has been on disk is another object, in which a death must be no change either. */
  private static boolean holdSameRefs(FieldDef field, @Nullable Object then, @Nullable Object now) {
    if (field.holdsRefs() && then instanceof StoredMap one && now instanceof StoredMap other) {
      return List.copyOf(one.entries.entrySet()).equals(List.copyOf(other.entries.entrySet()));
    }
    return field.holdsRefs()
        && then instanceof StoredList one
        && now instanceof StoredList other
        && one.items.equals(other.items);
  }

  /** What a cell holds, in a form that is equal exactly when a model could not tell two apart. */
  private static List<@Nullable Object> meaning(
      Lease lease, FieldDef field, EntityTable table, int row) {
    List<@Nullable Object> flat = new ArrayList<>();
    CellValues.flatten(lease.population, field, table.cell(field, row), flat::add, flat::add);
    return flat;
  }

  private static PagedTable rowsOf(Population population, int kind) {
    EntityTable table = population.existingTable(kind);
    return table == null ? new PagedTable(population.model.kind(kind).schema()) : table.rows;
  }

  private record Change(
      EntityId id, @Nullable Entity before, @Nullable Entity after, List<Field> fields)
      implements Changes.EntityChange {}
}
