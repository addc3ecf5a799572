package dev.orrery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.RandomLayer.Cell;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** What a layer should hold: a map of the cells that are not blank. */
record CellMap(RandomLayer of, Map<Cell, Double> cells) {
  CellMap copy() {
    return new CellMap(of, new HashMap<>(cells));
  }

  double get(Cell cell) {
    return cells.getOrDefault(cell, of.blank());
  }

  void apply(RandomLayer.Edit edit) {
    cells.keySet().removeIf(cell -> cell.isIn(edit.box()));
    if (!edit.values().isEmpty()) {
      Iterator<Double> values = edit.values().iterator();
      for (Cell cell : Cell.allIn(edit.box())) {
        double value = values.next();
        if (!of.isBlank(value)) {
          cells.put(cell, value);
        }
      }
    }
  }

  List<Cell> differencesFrom(CellMap other) {
    return Stream.concat(cells.keySet().stream(), other.cells.keySet().stream())
        .filter(cell -> Double.compare(get(cell), other.get(cell)) != 0)
        .toList();
  }

  /** Holds a few boxes of the real layer to this map. */
  void checkSome(DimensionView dim, SplittableRandom random) {
    for (int i = 0; i < 4; i++) {
      Box box = of.box(random);
      List<Cell> all = Cell.allIn(box);
      List<Double> expected = all.stream().map(this::get).toList();
      assertThat(all.stream().map(cell -> of.get(dim, cell)).toList())
          .as("get in %s", box)
          .isEqualTo(expected);
      assertThat(of.grid(dim).read(box)).isEqualTo(of.region(box, expected));
      checkBlankness(of.grid(dim), box);
    }
    checkBlankness(of.grid(dim), of.vastBox(random));
  }

  /** Holds all of the real layer to this map, by way of its patches. */
  void checkAll(DimensionView dim) {
    List<Box> patches = of.grid(dim).patches();
    long filled = 0;
    for (Box patch : patches) {
      assertThat(patches).filteredOn(other -> other.overlap(patch).isPresent()).hasSize(1);
      filled +=
          Arrays.stream(of.grid(dim).read(patch).toDoubles()).filter(v -> !of.isBlank(v)).count();
    }
    assertThat(filled).as("cells in patches that are not blank").isEqualTo(cells.size());
    assertThat(cells.keySet())
        .allMatch(cell -> Double.compare(of.get(dim, cell), get(cell)) == 0, "has its value")
        .allMatch(cell -> patches.stream().anyMatch(cell::isIn), "is in a patch");
  }

  private void checkBlankness(Grid grid, Box box) {
    long filled = cells.keySet().stream().filter(cell -> cell.isIn(box)).count();
    double size = (double) box.width() * (double) box.height() * (double) box.depth();
    assertThat(grid.isBlank(box)).as("isBlank of %s", box).isEqualTo(filled == 0);
    assertThat(grid.isFilled(box)).as("isFilled of %s", box).isEqualTo((double) filled == size);
  }
}
