package dev.orrery.persistence.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.persistence.format.Run.Rec;
import dev.orrery.persistence.format.SecondReader.Column;
import dev.orrery.persistence.format.SecondReader.Table;
import java.util.AbstractMap.SimpleEntry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The second reader's view of a population, with links and references turned into ids. */
final class Census {
  record Member(
      String kind, String id, Map<String, Object> fields, String mount, List<String> riders) {}

  private final List<Table> kinds;
  private final Table links;
  private final Map<Integer, String> idByLink = new HashMap<>();

  Census(SecondReader reader, Rec population) {
    kinds = population.records("kinds").stream().map(reader::table).toList();
    links = reader.table(population.get("links"));
    for (Table kind : kinds) {
      for (int row = 0; row < kind.rows(); row++) {
        if (link(kind, row) != 0) {
          idByLink.put(link(kind, row), id((Long) kind.column("id").get(row)));
        }
      }
    }
  }

  static String id(long id) {
    return (id >>> 40) + ":" + (id & (1L << 40) - 1);
  }

  List<Member> members() {
    List<Member> members = new ArrayList<>();
    for (Table kind : kinds) {
      for (int row = 0; row < kind.rows(); row++) {
        int link = link(kind, row);
        List<String> riders = new ArrayList<>();
        int first = follow("first rider", link);
        for (int rider = first; rider != 0 && (rider != first || riders.isEmpty()); ) {
          riders.add(linked(rider));
          int next = follow("next rider", rider);
          assertThat(follow("previous rider", next)).isEqualTo(rider);
          rider = next;
        }
        String id = id((Long) kind.column("id").get(row));
        members.add(
            new Member(kind.name(), id, fields(kind, row), linked(follow("mount", link)), riders));
      }
    }
    return members;
  }

  Map<String, Object> fields(Table table, int row) {
    Map<String, Object> fields = new HashMap<>();
    for (Column column : table.columns().subList(2, table.columns().size())) {
      Object cell = column.cells().get(row);
      fields.put(
          column.name(),
          switch (column.type()) {
            case "ref" -> referred(cell);
            case "ref-list" -> ((List<?>) cell).stream().map(this::referred).toList();
            case "ref-map" ->
                ((List<?>) cell)
                    .stream()
                        .map(entry -> (Map.Entry<?, ?>) entry)
                        .map(entry -> new SimpleEntry<>(entry.getKey(), referred(entry.getValue())))
                        .toList();
            default -> cell;
          });
    }
    return fields;
  }

  String linked(int link) {
    return idByLink.get(link);
  }

  String referred(Object reference) {
    long bits = (Long) reference;
    return follow("generation", (int) bits) == (int) (bits >>> 32) ? linked((int) bits) : null;
  }

  /** How many links neither belong to an entity nor are on the free list that starts here. */
  int strayLinks(int firstFree) {
    int stray = links.rows() - idByLink.size();
    for (int link = firstFree; link != 0; link = follow("place", link)) {
      assertThat(idByLink).doesNotContainKey(link);
      stray--;
    }
    return stray;
  }

  private int follow(String column, int link) {
    return link == 0 ? 0 : ((Number) links.column(column).get(link - 1)).intValue();
  }

  private static int link(Table kind, int row) {
    return (Integer) kind.column("link").get(row);
  }
}
