package dev.orrery.internal.codec;

import dev.orrery.internal.base.Ids;
import dev.orrery.internal.format.MalformedException;
import dev.orrery.internal.format.Struct;
import dev.orrery.internal.page.PagedTable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns the links and references of one population into ids. A reference may point to any page, so
 * this alone is held whole: 24 bytes for each link.
 */
final class LinkIndex {
  private final List<Page> pages = new ArrayList<>();
  private final int size;

  @SuppressWarnings("ArrayRecordComponent") // Never compared, and never shown.
  private record Page(long[] ids, int[] generations, int[] mounts, int[] firsts, int[] nexts) {}

  LinkIndex(Struct population, PageReader reader) {
    SavedTable links = new SavedTable(population.struct("links"), reader);
    size = links.rows;
    for (int number = 0; number < links.pageCount(); number++) {
      SavedTable.Cursor page = links.page(number);
      pages.add(
          new Page(
              new long[links.rowsIn(number)],
              page.column("generation", int[].class),
              page.column("mount", int[].class),
              page.column("first rider", int[].class),
              page.column("next rider", int[].class)));
    }
    if (size > 0) {
      population.structs("kinds").forEach(kind -> addIds(new SavedTable(kind, reader)));
    }
  }

  /** The id of the entity with that link, or null for link 0. */
  @Nullable String idOf(int link) {
    long id = link == 0 ? 0 : pageOf(link).ids[rowOf(link)];
    return id == 0 ? null : Ids.format(id);
  }

  /** The id that a reference means, or null if it is dead. */
  @Nullable String resolve(@Nullable Object reference) {
    long bits = Struct.as(Long.class, reference, "a reference");
    int link = (int) bits;
    return bits > 0 && pageOf(link).generations[rowOf(link)] == bits >>> Integer.SIZE
        ? idOf(link)
        : null;
  }

  @Nullable String mountOf(int link) {
    return link == 0 ? null : idOf(pageOf(link).mounts[rowOf(link)]);
  }

  /** In the order of mounting. */
  List<@Nullable String> ridersOf(int link) {
    List<@Nullable String> riders = new ArrayList<>();
    int first = link == 0 ? 0 : pageOf(link).firsts[rowOf(link)];
    for (int rider = first; rider != 0; ) {
      if (riders.size() == size) {
        throw new MalformedException("has riders that form no ring");
      }
      riders.add(idOf(rider));
      int next = pageOf(rider).nexts[rowOf(rider)];
      rider = next == first ? 0 : next;
    }
    return riders;
  }

  private void addIds(SavedTable kind) {
    for (int number = 0; number < kind.pageCount(); number++) {
      SavedTable.Cursor page = kind.ownColumns(number);
      long[] ids = page.column("id", long[].class);
      int[] links = page.column("link", int[].class);
      for (int row = 0; row < ids.length; row++) {
        if (links[row] != 0) {
          pageOf(links[row]).ids[rowOf(links[row])] = ids[row];
        }
      }
    }
  }

  private Page pageOf(int link) {
    if (link < 1 || link > size) {
      throw new MalformedException("points to link %s, and has %s".formatted(link, size));
    }
    return pages.get((link - 1) / PagedTable.PAGE_ROWS);
  }

  private static int rowOf(int link) {
    return (link - 1) % PagedTable.PAGE_ROWS;
  }
}
