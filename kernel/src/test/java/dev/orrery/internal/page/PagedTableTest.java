package dev.orrery.internal.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every promise about snapshots rests on this one class, so it is tested directly. */
class PagedTableTest {
  private static final Column NUMBER = Column.numbered("number", ArrayType.LONG, 3, 7L);
  private static final Column TEXT = Column.numbered("text", ArrayType.OBJECT, 0, "new");
  private static final Schema SCHEMA = new Schema(List.of(NUMBER, TEXT));

  private record Row(long number, Object text) {}

  private record Pair(PagedTable table, List<Row> expected) {
    Pair share(CopyMode sharing) {
      return new Pair(table.share(sharing), new ArrayList<>(expected));
    }

    List<Row> actual() {
      return IntStream.range(0, table.size())
          .mapToObj(row -> new Row(table.getLong(NUMBER, row), table.getObject(TEXT, row)))
          .toList();
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
  void noTableEverSeesAnothersWrites(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    List<Pair> live = new ArrayList<>(List.of(new Pair(new PagedTable(SCHEMA), new ArrayList<>())));
    List<Pair> frozen = new ArrayList<>();

    for (int step = 0; step < 200; step++) {
      Pair pair = live.get(random.nextInt(live.size()));
      int choice = random.nextInt(20);
      if (choice < 4) {
        frozen.add(pair.share(CopyMode.FREEZE));
      } else if (choice == 4 && !frozen.isEmpty()) {
        live.add(frozen.get(random.nextInt(frozen.size())).share(CopyMode.THAW));
      } else {
        int times = random.nextInt(4) == 0 ? random.nextInt(2 * PagedTable.PAGE_ROWS) : 1;
        IntStream.range(0, times).forEach(i -> change(pair, choice % 4, random));
      }
    }

    Stream.concat(live.stream(), frozen.stream())
        .forEach(
            pair -> assertThat(pair.actual().equals(pair.expected)).as("seed %s", seed).isTrue());
  }

  private static void change(Pair pair, int choice, SplittableRandom random) {
    List<Row> rows = pair.expected;
    if (choice == 0 || rows.isEmpty()) {
      pair.table.append();
      rows.add(new Row(7, "new"));
      return;
    }
    int row = random.nextInt(rows.size());
    if (choice == 1) {
      pair.table.swapRemove(row);
      rows.set(row, rows.get(rows.size() - 1));
      rows.remove(rows.size() - 1);
    } else if (choice == 2) {
      rows.set(row, new Row(random.nextLong(), rows.get(row).text));
      pair.table.setLong(NUMBER, row, rows.get(row).number);
    } else {
      rows.set(row, new Row(rows.get(row).number, random.nextInt()));
      pair.table.setObject(TEXT, row, rows.get(row).text);
    }
  }
}
