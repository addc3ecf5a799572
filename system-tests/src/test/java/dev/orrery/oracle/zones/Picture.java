package dev.orrery.oracle.zones;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.space.Cell;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** All that a view shows of a world. */
record Picture(List<String> lines, Map<String, Map<Cell, Integer>> soil) {
  static Picture at(long tick) {
    return new Picture(new ArrayList<>(List.of("tick " + tick)), new LinkedHashMap<>());
  }

  void addDimension(
      String name, long log, long score, boolean hasFailed, Map<Cell, Integer> cells) {
    lines.add(name + ": log " + log + ", score " + score + (hasFailed ? ", in quarantine" : ""));
    soil.put(name, new HashMap<>(cells));
  }

  void add(Body body) {
    Body friend = body.friend();
    lines.add(
        body.sort()
            + " "
            + body.tag()
            + " at "
            + body.cell()
            + ", value "
            + body.value()
            + ", push "
            + body.lastPush()
            + ", friend "
            + (friend == null ? "none" : friend.tag())
            + ", riders "
            + body.riders().stream().map(Body::tag).toList());
  }

  /** Says where it first differs, since the whole of a picture is too long to read. */
  void requireEqualTo(Picture expected) {
    for (int i = 0; i < Math.min(lines.size(), expected.lines.size()); i++) {
      if (!lines.get(i).equals(expected.lines.get(i))) {
        assertThat(lines.get(i))
            .as("line %s of %s", i, lines.get(0))
            .isEqualTo(expected.lines.get(i));
      }
    }
    assertThat(lines.size()).as("the number of lines").isEqualTo(expected.lines.size());
    soil.forEach(
        (name, cells) -> {
          Map<Cell, Integer> others = expected.soil.get(name);
          assertThat(
                  Stream.concat(cells.keySet().stream(), others.keySet().stream())
                      .filter(cell -> !Objects.equals(cells.get(cell), others.get(cell)))
                      .findFirst())
              .as("a cell that differs in %s", name)
              .isEmpty();
        });
  }
}
