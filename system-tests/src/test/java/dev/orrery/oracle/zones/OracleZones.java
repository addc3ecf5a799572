package dev.orrery.oracle.zones;

import dev.orrery.Box;
import dev.orrery.space.Cell;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Rules 60 to 66 for one of the oracle's dimensions, whose zones run one after another. */
final class OracleZones {
  private static final int BATCH = 64;

  private final OracleLand land;
  private final Shape shape;

  /** The zone in whose loops each stay is, for the tick hook that is running. */
  private final Map<Long, Zone> owners = new HashMap<>();

  /** The stays that have gone or changed kind since the colour began. */
  private final Map<Long, Change> changes = new HashMap<>();

  /** The gaps of the running zone's removals and teleports, which open last. */
  private final List<Ground.Row> lateGaps = new ArrayList<>();

  private Set<Zone> awake = Set.of();
  private Zone running;
  private boolean isGenerating;
  private long scoreOfOtherZones;

  private record Change(Zone by, Sort before) {}

  OracleZones(OracleLand land) {
    this.land = land;
    shape = land.shape;
  }

  /** Runs a tick hook. If a zone throws, its colour is undone and the dimension has failed. */
  void tick(Runnable hook) {
    awake = findAwake();
    Set<Zone> near = new HashSet<>();
    for (Zone zone : awake) {
      for (int i = 0; i < 9; i++) {
        near.add(new Zone(zone.x() - 1 + i % 3, zone.y() - 1 + i / 3));
      }
    }
    generate(near, Use.GENERATED_FOR_A_KEEPER);
    List<Zone> order = awake.stream().sorted(Zone.BY_TURN).toList();
    Zone last = order.isEmpty() ? null : order.get(order.size() - 1);
    land.note(last == null, Use.ALL_ZONES_SLEEP);
    for (Ground.Thing thing : land.ground.all()) {
      Cell place = land.ground.placeOf(thing);
      owners.put(thing.stay, place == null ? last : Zone.at(shape, place));
      land.note(isAsleep(thing), Use.ENTITY_SLEEPS);
    }
    for (int colour = 0; colour < 4 && !land.hasFailed; colour++) {
      int number = colour;
      runColour(order.stream().filter(zone -> zone.colour() == number).toList(), hook);
    }
    owners.clear();
  }

  private void runColour(List<Zone> zones, Runnable hook) {
    Ground before = shape.zonesFail() ? land.ground.copy() : null;
    long score = land.ground.score;
    try {
      for (Zone zone : zones) {
        scoreOfOtherZones = land.ground.score - score;
        land.note(scoreOfOtherZones != 0, Use.SCORE_UNSEEN_IN_THE_SAME_COLOUR);
        run(zone, hook);
      }
    } catch (Planned failure) {
      land.note(!running.equals(zones.get(0)), Use.ZONE_FAILS_AFTER_ANOTHER_OF_ITS_COLOUR);
      land.ground = before;
      land.hasFailed = true;
      lateGaps.clear();
      running = null;
    }
    changes.clear();
    scoreOfOtherZones = 0;
  }

  private void run(Zone zone, Runnable hook) {
    running = zone;
    hook.run();
    land.ground.gaps.addAll(lateGaps);
    lateGaps.clear();
    running = null;
  }

  /** Rule 65. */
  private Set<Zone> findAwake() {
    if (!shape.hasKeepers() && shape.edge() != Shape.Edge.UNBOUNDED) {
      return Zone.under(shape, Box.sized(shape.width(), shape.height()));
    }
    Set<Zone> found = new HashSet<>();
    int distance = Math.max(0, shape.keeperDistance());
    for (Ground.Thing thing : land.ground.all()) {
      if (thing.cell != null && (!shape.hasKeepers() || thing.sort == Sort.SCOUT)) {
        for (int dy = -distance; dy <= distance; dy++) {
          for (int dx = -distance; dx <= distance; dx++) {
            found.add(Zone.at(shape, shape.cellAt(thing.cell.x() + dx, thing.cell.y() + dy)));
          }
        }
      }
    }
    return found;
  }

  /** Rule 66. All that a zone can reach has been generated before it runs. */
  void use(Box box, Use how) {
    if (running == null && shape.generates()) {
      generate(Zone.under(shape, box), how);
    }
  }

  private void generate(Set<Zone> zones, Use how) {
    if (!shape.generates() || !land.hasZones()) {
      return;
    }
    List<Zone> missing =
        zones.stream()
            .filter(zone -> !land.ground.generated.contains(zone))
            .sorted(Zone.BY_PLACE)
            .toList();
    land.note(!missing.isEmpty(), how);
    land.note(missing.size() > BATCH, Use.GENERATED_IN_TWO_BATCHES);
    land.ground.generated.addAll(missing);
    isGenerating = true;
    for (int first = 0; first < missing.size(); first += BATCH) {
      missing.stream()
          .skip(first)
          .limit(BATCH)
          .sorted(Zone.BY_TURN)
          .forEach(zone -> run(zone, () -> new ZoneRules(shape).generate(land, box())));
    }
    isGenerating = false;
  }

  boolean isInZone() {
    return running != null && !isGenerating;
  }

  Box box() {
    return running.box(shape);
  }

  boolean isInLoops(long stay) {
    return running == null || running.equals(owners.get(stay));
  }

  long scoreOfOtherZones() {
    return scoreOfOtherZones;
  }

  /** Rule 63: the sort that it had, if another zone of this colour has changed that, or null. */
  Sort sortBeforeAnotherZone(long stay) {
    Change change = changes.get(stay);
    return change == null || change.by.equals(running) ? null : change.before;
  }

  void adopt(Ground.Thing spawned) {
    land.note(isGenerating, Use.GENERATED_ENTITY);
    if (isInZone()) {
      land.note(true, Use.SPAWN_IN_A_ZONE);
      owners.put(spawned.stay, running);
    }
  }

  void changeKind(Ground.Thing thing) {
    noteChange(thing);
    if (!isInLoops(thing.stay)) {
      owners.remove(thing.stay);
    }
    land.ground.gaps.add(land.ground.vacate(thing));
  }

  void takeOut(Ground.Thing thing) {
    noteChange(thing);
    (running == null ? land.ground.gaps : lateGaps).add(land.ground.vacate(thing));
  }

  private void noteChange(Ground.Thing thing) {
    if (isInZone()) {
      changes.putIfAbsent(thing.stay, new Change(running, thing.sort));
    }
  }

  boolean isAbroad(Cell cell) {
    return isInZone() && cell != null && !box().contains(cell.x(), cell.y());
  }

  /** Whether its zone slept in the last tick hook. */
  boolean isAsleep(Ground.Thing thing) {
    return land.hasZones()
        && shape.hasKeepers()
        && thing.cell != null
        && !awake.contains(Zone.at(shape, thing.cell));
  }

  void noteTurn(Ground.Thing thing) {
    if (isInZone()) {
      Box box = box();
      land.note(new Cell(box.maxX(), box.minY()).equals(thing.cell), Use.TURN_AT_A_CORNER);
      land.note(thing.mount != 0, Use.TURN_OF_A_RIDER);
      land.note(land.ground.placeOf(thing) == null, Use.TURN_WITH_NO_POSITION);
      land.note(
          isAbroad(thing.cell) && thing.lastPush >> 32 >= land.tick() * ZoneRules.HOOKS,
          Use.TURN_AFTER_A_PUSH_OUT_OF_THE_ZONE);
    }
  }
}
