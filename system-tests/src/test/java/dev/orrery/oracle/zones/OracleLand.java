package dev.orrery.oracle.zones;

import dev.orrery.Box;
import dev.orrery.space.Cell;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** One of the oracle's dimensions. Each call takes effect at once, whichever zone makes it. */
final class OracleLand implements Land {
  final Shape shape;
  final OracleZones zones;
  Ground ground = new Ground();
  boolean hasFailed;
  private final String name;
  private final ZoneOracle world;

  OracleLand(ZoneOracle world, String name) {
    this.world = world;
    this.name = name;
    shape = world.shape;
    zones = new OracleZones(this);
  }

  boolean hasZones() {
    return !name.equals("inn");
  }

  void note(boolean happened, Use use) {
    world.note(happened, use);
  }

  /** Runs one hook in the sense of rule 6. */
  void hook(Runnable code) {
    code.run();
    ground.fillGaps();
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public long tick() {
    return world.tick;
  }

  @Override
  public Box zone() {
    return zones.box();
  }

  @Override
  public void forEach(Consumer<Body> turn) {
    Map<Ground.Row, Long> fixed = new LinkedHashMap<>();
    ground.rows.forEach(
        (sort, stays) -> {
          for (int index = 0; index < stays.size(); index++) {
            if (stays.get(index) != null && zones.isInLoops(stays.get(index))) {
              fixed.put(new Ground.Row(sort, index), stays.get(index));
            }
          }
        });
    fixed.forEach(
        (row, stay) -> {
          if (ground.rows.get(row.sort()).get(row.index()) != null) {
            zones.noteTurn(ground.things.get(stay));
            turn.accept(new OracleBody(this, stay));
          }
        });
  }

  @Override
  public Body spawn(Sort sort, long tag) {
    Ground.Thing thing = new Ground.Thing();
    thing.stay = ++ground.lastStay;
    thing.sort = sort;
    thing.tag = tag;
    ground.add(thing);
    zones.adopt(thing);
    return new OracleBody(this, thing.stay);
  }

  @Override
  public List<Body> around(Cell centre, int radius) {
    zones.use(
        Box.at(centre.x() - radius, centre.y() - radius, 2 * radius + 1, 2 * radius + 1),
        Use.GENERATED_BY_A_SEARCH);
    List<Body> found = new ArrayList<>();
    for (Ground.Thing thing : ground.all()) {
      if (thing.cell != null && shape.distance(centre, thing.cell) <= radius) {
        note(zones.isAbroad(thing.cell), Use.SEARCH_OVER_A_BORDER);
        found.add(new OracleBody(this, thing.stay));
      }
    }
    return found;
  }

  @Override
  public int soil(Cell cell) {
    zones.use(ZoneRules.between(cell, cell), Use.GENERATED_BY_A_READ);
    return ground.soil.getOrDefault(cell, 0);
  }

  @Override
  public long survey(Box box) {
    zones.use(box, Use.GENERATED_BY_A_READ);
    return cellsOf(box).stream()
        .mapToLong(cell -> ground.soil.getOrDefault(cell, 0))
        .reduce(0, Land::mix);
  }

  @Override
  public void setSoil(Cell cell, int value) {
    note(zones.isAbroad(cell), Use.CELL_OVER_A_BORDER);
    write(ZoneRules.between(cell, cell), value);
  }

  @Override
  public void fill(Box box, int value) {
    note(cellsOf(box).stream().anyMatch(zones::isAbroad), Use.BOX_OVER_A_BORDER);
    write(box, value);
  }

  @Override
  public long score() {
    return ground.score - zones.scoreOfOtherZones();
  }

  @Override
  public void addToScore(long amount) {
    ground.score += amount;
  }

  @Override
  public void report(long number) {
    ground.inbox.add(number);
  }

  @Override
  public void log(long number) {
    ground.log = Land.mix(ground.log, number);
  }

  private void write(Box box, int value) {
    zones.use(box, Use.GENERATED_BY_A_WRITE);
    cellsOf(box)
        .forEach(cell -> ground.soil.compute(cell, (unused, old) -> value == 0 ? null : value));
  }

  private static List<Cell> cellsOf(Box box) {
    List<Cell> cells = new ArrayList<>();
    for (int y = box.minY(); y <= box.maxY(); y++) {
      for (int x = box.minX(); x <= box.maxX(); x++) {
        cells.add(new Cell(x, y));
      }
    }
    return cells;
  }
}
