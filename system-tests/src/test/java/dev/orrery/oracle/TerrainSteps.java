package dev.orrery.oracle;

import java.util.stream.Stream;

/** Random reads and writes of layers. */
record TerrainSteps(Terrain terrain, Dice dice, Journal journal) {
  void step() {
    Plot plot = dice.among(Plot.ALL);
    Plot.Area area = areaIn(plot.window);
    switch (dice.below(8)) {
      case 0 -> journal.note(plot + " has " + terrain.get(plot, area.cell(0)));
      case 1 -> journal.note(plot + " has " + terrain.read(plot, area));
      case 2, 3 ->
          terrain.write(plot, area, Stream.generate(() -> value(plot)).limit(area.size()).toList());
      case 4 -> terrain.drop(plot, dice.oneIn(3) ? plot.window : area);
      default -> terrain.set(plot, area.cell(dice.below(area.size())), value(plot));
    }
  }

  private Plot.Area areaIn(Plot.Area window) {
    int x = dice.below(window.width());
    int y = dice.below(window.height());
    int z = dice.below(window.depth());
    return new Plot.Area(
        window.x() + x,
        window.y() + y,
        window.z() + z,
        1 + dice.below(window.width() - x),
        1 + dice.below(window.height() - y),
        1 + dice.below(window.depth() - z));
  }

  private double value(Plot plot) {
    if (dice.oneIn(4)) {
      return plot.blank;
    }
    return plot == Plot.ROCK ? dice.below(256) - 128 : dice.below(20) * -0.1;
  }
}
