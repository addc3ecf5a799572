package dev.orrery.oracle.zones;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A naive world of {@link Shape#DIMENSIONS}, under the quarantine policy. */
final class ZoneOracle {
  final Shape shape;
  long tick;
  private final Map<String, OracleLand> lands = new LinkedHashMap<>();
  private final WholeRules rules;
  private final Set<Use> uses;

  ZoneOracle(Shape shape, Set<Use> uses) {
    this.shape = shape;
    this.uses = uses;
    rules = new WholeRules(shape);
    uses.add(Use.valueOf(shape.edge().name()));
    note(
        shape.edge() == Shape.Edge.UNBOUNDED && !shape.hasKeepers(), Use.UNBOUNDED_WITH_NO_KEEPERS);
    note(shape.crowd() > 0, Use.CROWD);
    Shape.DIMENSIONS.forEach(name -> lands.put(name, new OracleLand(this, name)));
    lands.values().forEach(land -> land.hook(() -> rules.create(land)));
  }

  void note(boolean happened, Use use) {
    if (happened) {
      uses.add(use);
    }
  }

  Optional<String> quarantined() {
    return lands.values().stream().filter(land -> land.hasFailed).map(Land::name).findFirst();
  }

  void resume(String dimension) {
    lands.get(dimension).hasFailed = false;
  }

  /** No dimension may be in quarantine as it starts. */
  void step(List<Task> messages) {
    tick++;
    for (OracleLand land : lands.values()) {
      land.ground.inbox.forEach(land::log);
      land.ground.inbox.clear();
      messages.stream()
          .filter(task -> task.dimension().equals(land.name()))
          .forEach(task -> receive(land, task));
      ringTimers(land);
      for (int hook = 0; hook < ZoneRules.HOOKS && land.hasZones() && !land.hasFailed; hook++) {
        int number = hook;
        land.hook(() -> land.zones.tick(() -> new ZoneRules(shape).tick(land, number)));
      }
      if (!land.hasFailed) {
        land.hook(() -> rules.tick(land));
      }
    }
    travel();
  }

  /** Gives what the command's work returns. */
  long execute(Task task) {
    Map<OracleLand, Ground> before = new HashMap<>();
    lands.values().forEach(land -> before.put(land, land.ground.copy()));
    OracleLand land = lands.get(task.dimension());
    long result = rules.meddle(land, task.key());
    land.ground.fillGaps();
    note(!task.fails(), Use.COMMAND_KEPT);
    if (task.fails()) {
      noteUndo(
          land,
          before.get(land),
          Use.COMMAND_UNDOES_LAND,
          Use.COMMAND_UNDOES_CELLS,
          Use.COMMAND_UNDOES_A_TELEPORT);
      before.forEach((each, ground) -> each.ground = ground);
    }
    travel();
    return result;
  }

  Picture picture() {
    Picture picture = Picture.at(tick);
    for (OracleLand land : lands.values()) {
      Ground ground = land.ground;
      picture.addDimension(land.name(), ground.log, ground.score, land.hasFailed, ground.soil);
      land.forEach(picture::add);
    }
    return picture;
  }

  private void receive(OracleLand land, Task task) {
    Ground before = land.ground.copy();
    land.hook(() -> rules.meddle(land, task.key()));
    note(!task.fails(), Use.MESSAGE_KEPT);
    if (task.fails()) {
      noteUndo(
          land,
          before,
          Use.MESSAGE_UNDOES_LAND,
          Use.MESSAGE_UNDOES_CELLS,
          Use.MESSAGE_UNDOES_A_TELEPORT);
      land.ground = before;
    }
  }

  private void noteUndo(OracleLand land, Ground before, Use ofLand, Use ofCells, Use ofTeleport) {
    if (land.hasZones()) {
      note(!land.ground.generated.equals(before.generated), ofLand);
      note(!land.ground.soil.equals(before.soil), ofCells);
      note(land.ground.trips.size() > before.trips.size(), ofTeleport);
    }
  }

  private void ringTimers(OracleLand land) {
    List<Ground.Timer> due =
        land.ground.timers.stream()
            .filter(timer -> timer.due() <= tick)
            .sorted(Comparator.comparingLong(Ground.Timer::due))
            .toList();
    for (Ground.Timer timer : due) {
      if (land.ground.timers.remove(timer)) {
        note(land.zones.isAsleep(land.ground.things.get(timer.owner())), Use.TIMER_OF_A_SLEEPER);
        land.hook(() -> rules.ring(land, new OracleBody(land, timer.owner()), timer.key()));
      }
    }
  }

  /** Rules 16 and 17. */
  private void travel() {
    List<Runnable> returns = new ArrayList<>();
    for (OracleLand source : lands.values()) {
      for (Ground.Trip trip : source.ground.trips) {
        OracleLand end = lands.get(trip.destination());
        if (end.hasFailed) {
          uses.add(Use.TRAVELLER_RETURNS_FROM_QUARANTINE);
          returns.add(() -> source.ground.land(trip, true));
        } else {
          noteTrip(source, end, trip);
          List<Long> stays = end.ground.land(trip, end == source);
          end.hook(() -> stays.forEach(stay -> rules.arrive(end, new OracleBody(end, stay))));
        }
      }
      source.ground.trips.clear();
    }
    returns.forEach(Runnable::run);
  }

  private void noteTrip(OracleLand source, OracleLand end, Ground.Trip trip) {
    note(!source.hasZones() && end.hasZones(), Use.TELEPORT_IN);
    note(source.hasZones() && !end.hasZones(), Use.TELEPORT_OUT);
    note(source.hasZones() && end == source, Use.TELEPORT_WITHIN);
    note(source.hasZones() && trip.members().size() > 1, Use.TREE_TRAVELS);
    note(source.hasZones() && !trip.timers().isEmpty(), Use.TIMER_TRAVELS);
  }
}
