package dev.orrery.internal.codec;

import dev.orrery.internal.entity.CellValues;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.page.Column;
import dev.orrery.internal.page.PagedTable;
import dev.orrery.internal.page.Paging;
import org.jspecify.annotations.Nullable;

/** Turns the full pages of one kind into bytes for the swap file, as a save would, and back. */
record SwapCodec(ModelDef model, KindDef kind) implements Paging.ColumnCodec {
  @Override
  public byte[] encode(Object page) {
    return PageWriter.inLine(page, () -> page, PagedTable.PAGE_ROWS);
  }

  @Override
  public Object decode(Column column, byte[] bytes) {
    Object page = column.arrayType().newPage(PagedTable.PAGE_ROWS);
    PageReader.IN_LINE.read(bytes, page, PagedTable.PAGE_ROWS);
    if (page instanceof Object[] cells) {
      FieldDef field =
          kind.fieldDefs().stream()
              .filter(own -> own.name().equals(column.name()))
              .findFirst()
              .orElseThrow();
      // A decoder is for one thread, and any may read a page back.
      new StateDecoder(model, model.version()).tables.bindAll(field, cells);
    }
    return page;
  }

  @Override
  public long bytesOfValues(@Nullable Object[] page, int stride) {
    return CellValues.bytesOf(page, stride);
  }
}
