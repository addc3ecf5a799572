package dev.orrery.oracle;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A tree on its way from one of the oracle's dimensions: rules 11 to 15, and 36. */
final class OracleTrip {
  enum Cause {
    REFUSED,
    MISSING,
    QUARANTINED
  }

  final OracleDimension source;

  /** Null for a tree that was taken out. */
  final String destination;

  /** Why it must return, or null if it need not. */
  Cause cause;

  String reason;

  private final long leftAt;
  private boolean putBack;

  /** The stays that ended, in the order of leaving, with their timers. */
  private final Map<OracleEntity, List<OracleTimers.Timer>> members = new LinkedHashMap<>();

  /** Takes the tree out of its dimension. */
  OracleTrip(OracleEntity root, String destination) {
    this.destination = destination;
    source = root.home;
    leftAt = source.tick();
    source.coverage.countIf(source.name().equals(destination), Feature.TRIP_TO_ITSELF);
    root.detach();
    for (OracleEntity member : root.tree()) {
      source.coverage.countIf(
          member.mount() != null && member.mount() != root, Feature.TREE_THREE_DEEP_TRAVELS);
      members.put(member, source.timers.takeThoseOf(member));
      member.endStay();
    }
  }

  /** The root as {@code admit} sees it: in no dimension. */
  OracleEntity preview(OracleDimension at) {
    return newStays(at, false).values().iterator().next();
  }

  /** Puts the tree in, and gives its members in order. */
  List<OracleEntity> land(OracleDimension at) {
    return putIn(at, at == source, 0);
  }

  void putBack(OracleDimension at) {
    at.coverage.count(putBack ? Feature.TREE_PUT_BACK_TWICE : Feature.TREE_PUT_BACK);
    if (putBack) {
      throw new IllegalStateException("It was put back before");
    }
    putBack = true;
    putIn(at, false, at.tick() - leftAt);
  }

  List<Long> ids() {
    return members.keySet().stream().map(OracleEntity::id).toList();
  }

  String refusal() {
    return cause + " " + reason;
  }

  private List<OracleEntity> putIn(OracleDimension at, boolean isHome, long ticksOut) {
    Map<OracleEntity, OracleEntity> stays = newStays(at, isHome);
    stays.forEach(
        (old, stay) -> {
          at.population.add(stay);
          members.get(old).forEach(timer -> at.timers.putIn(timer, stay, ticksOut));
          at.coverage.countIf(
              !members.get(old).isEmpty(),
              ticksOut > 0 ? Feature.TIMER_PUT_OFF : Feature.TIMER_TRAVELS);
        });
    return List.copyOf(stays.values());
  }

  private Map<OracleEntity, OracleEntity> newStays(OracleDimension at, boolean isHome) {
    Map<OracleEntity, OracleEntity> stays = new LinkedHashMap<>();
    members.keySet().forEach(old -> stays.put(old, new OracleEntity(at, old.id(), old.species())));
    UnaryOperator<OracleEntity> replace =
        target -> {
          if (stays.containsKey(target)) {
            at.coverage.count(Feature.REFERENCE_TRAVELS);
            return stays.get(target);
          }
          at.coverage.countIf(
              target.isAlive(),
              isHome ? Feature.REFERENCE_COMES_HOME : Feature.REFERENCE_LEFT_BEHIND);
          return isHome ? target : null;
        };
    stays.forEach(
        (old, stay) -> {
          stay.fields().copy(old.fields(), replace);
          if (old.mount() != null) {
            stay.attachTo(stays.get(old.mount()));
          }
        });
    return stays;
  }
}
