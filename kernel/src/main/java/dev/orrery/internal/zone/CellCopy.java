package dev.orrery.internal.zone;

import dev.orrery.Box;
import dev.orrery.Region;
import dev.orrery.internal.base.LongList;
import dev.orrery.internal.entity.CellValues;
import dev.orrery.internal.entity.EntityEditor;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.layer.CellBlock;
import dev.orrery.internal.layer.LayerCells;
import dev.orrery.internal.layer.LayerSpec;
import dev.orrery.internal.model.ZoneSpec;
import dev.orrery.internal.page.PagedTable;
import dev.orrery.internal.state.Contents;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Cells of entities and layers, on their way to another node's copy of the same dimension.
 *
 * <p>An entity has the same address on every node, but not the same link. So a reference travels as
 * its target's address plus 1. In each table the column of ids holds the rows that the cells are
 * for, and that of links holds their owners, if a stage is under way.
 */
public record CellCopy(List<EntityTable> tables, List<Patch> patches) {
  static final CellCopy NONE = new CellCopy(List.of(), List.of());

  /** Some cells of the layer with a name. */
  public record Patch(String layer, Region cells) {}

  /** Collects what a copy is to hold. */
  static final class Builder {
    private final Contents contents;
    private final LongList[] rows;
    private final List<Patch> patches = new ArrayList<>();

    Builder(Contents contents) {
      this.contents = contents;
      rows = new LongList[contents.population.model.kindCount()];
      Arrays.setAll(rows, kind -> new LongList());
    }

    void addRow(long address) {
      rows[RowAddress.table(address)].add(RowAddress.row(address));
    }

    /** Adds the cells that a box has in common with each of some others. */
    void addCells(LayerSpec layer, Box box, List<Box> within) {
      LayerCells cells = Objects.requireNonNull(contents.layers.get(layer));
      for (Box other : within) {
        box.overlap(other)
            .ifPresent(part -> patches.add(new Patch(layer.name(), cells.read(part))));
      }
    }

    CellCopy build(ZoneSpec spec, @Nullable Assignment stage) {
      List<EntityTable> tables = new ArrayList<>();
      for (int kind = 0; kind < rows.length; kind++) {
        if (rows[kind].size() > 0) {
          tables.add(copy(kind, spec, stage));
        }
      }
      return new CellCopy(tables, patches);
    }

    private EntityTable copy(int kind, ZoneSpec spec, @Nullable Assignment stage) {
      Population whole = contents.population;
      EntityTable source = Objects.requireNonNull(whole.existingTable(kind));
      EntityTable copy = new EntityTable(kind, source.kind, new PagedTable(source.kind.schema()));
      List<FieldDef> fields = spec.fieldsThatMayChange(source.kind);
      for (int i = 0; i < rows[kind].size(); i++) {
        int row = (int) rows[kind].get(i);
        copy.rows.append();
        copy.rows.setLong(KindDef.ID, i, row);
        copy.rows.setInt(KindDef.LINK, i, stage == null ? 0 : stage.of(kind).ownerOf(row));
        for (FieldDef field : fields) {
          copy.rows.copyCell(field.column(), i, source.rows, row);
        }
        CellValues.translateRefs(copy, i, copy, ref -> whole.links.resolve(ref) + 1);
      }
      return copy;
    }
  }

  /** Writes the cells to a dimension, and tells any stage that is under way there of the rows. */
  void writeTo(Contents contents, EntityEditor editor, ZoneSpec spec, @Nullable Assignment stage) {
    Population whole = contents.population;
    whole.dropIndexes(spec.space());
    Locator at = new Locator(spec);
    for (EntityTable copy : tables) {
      EntityTable table = Objects.requireNonNull(whole.existingTable(copy.number));
      List<FieldDef> fields = spec.fieldsThatMayChange(table.kind);
      for (int i = 0; i < copy.rows.size(); i++) {
        int row = (int) copy.rows.getLong(KindDef.ID, i);
        CellValues.translateRefs(copy, i, copy, sent -> sent == 0 ? 0 : editor.refTo(sent - 1));
        for (FieldDef field : fields) {
          table.rows.copyCell(field.column(), row, copy.rows, i);
        }
        if (stage != null) {
          int owner = copy.rows.getInt(KindDef.LINK, i);
          stage.of(copy.number).note(row, owner, at.read(table, row) ? at : null);
        }
      }
    }
    for (Patch patch : patches) {
      contents.layers.layers().values().stream()
          .filter(layer -> layer.spec.name().equals(patch.layer))
          .forEach(layer -> layer.write((CellBlock) patch.cells, null));
    }
    whole.changes.raise();
  }
}
