package dev.orrery.oracle;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The oracle's travellers, from their leaving until they have settled: rules 16 and 17. */
final class OracleTravel {
  private final OracleWorld world;
  private final List<OracleTrip> trips = new ArrayList<>();

  OracleTravel(OracleWorld world) {
    this.world = world;
  }

  OracleTrip depart(OracleEntity root, String destination) {
    OracleTrip trip = new OracleTrip(root, destination);
    if (!world.dimensions.containsKey(destination)) {
      world.coverage.countIf(world.removed.contains(destination), Feature.TRIP_TO_THE_REMOVED);
      trip.cause = OracleTrip.Cause.MISSING;
    }
    trips.add(trip);
    return trip;
  }

  /** The arrive and return phases. In a command, writes are applied after each dimension. */
  void settle(Runnable afterEach) {
    for (OracleDimension dimension : world.dimensions.values()) {
      for (OracleTrip trip : trips) {
        if (trip.destination.equals(dimension.name())) {
          arrive(trip, dimension);
        }
      }
      afterEach.run();
    }
    trips.stream().filter(trip -> trip.cause != null).forEach(this::comeBack);
    afterEach.run();
  }

  /** Tells of the trips that have settled, and forgets them. */
  void announce() {
    Map<List<String>, List<OracleTrip>> routes = new LinkedHashMap<>();
    for (OracleTrip trip : trips) {
      routes
          .computeIfAbsent(List.of(trip.source.name(), trip.destination), r -> new ArrayList<>())
          .add(trip);
    }
    routes.forEach(
        (route, taken) -> {
          for (OracleTrip trip : taken) {
            String end = trip.cause == null ? "arrived" : trip.refusal();
            trip.ids().forEach(id -> world.events.add(null, id + " " + route + " " + end));
          }
        });
    trips.clear();
  }

  private void arrive(OracleTrip trip, OracleDimension at) {
    Program program = world.program;
    String source = trip.source.name();
    // The admit hooks count as one hook, and the tree's arrival hooks as another.
    at.runAlone(
        Hook.ADMIT,
        () -> {
          for (int hook = 0; hook < Program.ADMIT_HOOKS && trip.reason == null; hook++) {
            trip.reason = program.admit(at, trip.preview(at), source, hook);
          }
        });
    if (at.hasFailed()) {
      trip.cause = OracleTrip.Cause.QUARANTINED;
    } else if (trip.reason != null) {
      trip.cause = OracleTrip.Cause.REFUSED;
    } else {
      land(trip, at, Hook.ARRIVAL, member -> program.onArrival(at, member, source));
    }
  }

  private void comeBack(OracleTrip trip) {
    OracleDimension at = trip.source;
    world.coverage.count(trip.cause);
    world.coverage.countIf(at.hasFailed(), Feature.RETURN_WITHOUT_HOOKS);
    land(
        trip,
        at,
        Hook.RETURN,
        member -> world.program.onReturn(at, member, trip.destination, trip.refusal()));
  }

  private void land(OracleTrip trip, OracleDimension at, Hook sort, Consumer<Thing> hook) {
    at.wake();
    for (OracleEntity member : trip.land(at)) {
      if (member.isAlive()) {
        at.run(sort, () -> hook.accept(member));
      } else {
        world.coverage.count(Feature.MEMBER_REMOVED_BEFORE_ITS_HOOK);
      }
    }
    at.finishHook();
  }
}
