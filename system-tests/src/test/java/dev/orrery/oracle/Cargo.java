package dev.orrery.oracle;

import java.util.List;
import java.util.stream.Stream;

/** What a world can hold at a restart. Each must get across in each {@link Keeper.Way}. */
enum Cargo {
  QUARANTINE,
  INTENTS,
  MESSAGES,
  OUTCOMES,
  COMMANDS,
  STOWED_TREE,
  ADDED_DIMENSION,
  CELLS,
  JOBS;

  static List<Cargo> of(OracleWorld world) {
    return Stream.of(values()).filter(cargo -> cargo.isIn(world)).toList();
  }

  private boolean isIn(OracleWorld world) {
    Stream<OracleDimension> all = world.dimensions.values().stream();
    return switch (this) {
      case QUARANTINE -> all.anyMatch(OracleDimension::hasFailed);
      case INTENTS -> all.anyMatch(at -> !at.intents.isEmpty());
      case MESSAGES -> all.flatMap(at -> at.inbox.stream()).anyMatch(l -> l.note() != null);
      case OUTCOMES -> all.flatMap(at -> at.inbox.stream()).anyMatch(l -> l.note() == null);
      case COMMANDS -> world.commands.waiting() > 0;
      case STOWED_TREE ->
          Script.SLOTS.stream()
              .anyMatch(slot -> new OracleCommons(world, null).stowed(slot) != null);
      case ADDED_DIMENSION ->
          all.anyMatch(at -> !world.program.scenario().dimensions().contains(at.name()));
      case JOBS -> all.anyMatch(at -> at.pendingJobs() > 0);
      case CELLS -> all.anyMatch(at -> !at.terrain.isBlank());
    };
  }
}
