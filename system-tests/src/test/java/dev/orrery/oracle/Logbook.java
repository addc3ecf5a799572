package dev.orrery.oracle;

import dev.orrery.Snapshot;
import dev.orrery.internal.snapshot.WorldSnapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * All that has happened to a simulated world, and the oracle that follows it. A crash cuts it back.
 */
final class Logbook {
  /** The place of a store that holds no save. Any other is a count of entries. */
  static final int NOTHING = -1;

  private final Program program;
  private final Coverage coverage;
  private final List<Consumer<OracleWorld>> entries = new ArrayList<>();
  private final List<String> events = new ArrayList<>();

  /** For each input that has ended, the first place that holds its effect. */
  private final Map<Integer, Integer> placeOfInput = new HashMap<>();

  /** For each event, the first place that holds it. */
  private final List<Integer> placeOfEvent = new ArrayList<>();

  private final Map<Integer, Long> tickOfPlace = new HashMap<>(Map.of(NOTHING, 0L, 0, 0L));

  private OracleWorld world;

  Logbook(Program program, Coverage coverage) {
    this.program = program;
    this.coverage = coverage;
    cutBackTo(0);
  }

  OracleWorld world() {
    return world;
  }

  int place() {
    return entries.size();
  }

  int placeOf(Input input) {
    return placeOfInput.get(input.number());
  }

  int placeOfEvent(int index) {
    return placeOfEvent.get(index);
  }

  long tickAt(int place) {
    return tickOfPlace.get(place);
  }

  List<String> events() {
    return events;
  }

  void add(Consumer<OracleWorld> entry) {
    entries.add(entry);
    entry.accept(world);
    takeEvents();
    tickOfPlace.put(place(), world.tick());
    world.host.outcomes.keySet().forEach(input -> placeOfInput.putIfAbsent(input, place()));
  }

  /** All that has happened so far, to {@link #takeUp} later. */
  List<Consumer<OracleWorld>> history() {
    return List.copyOf(entries);
  }

  void takeUp(List<Consumer<OracleWorld>> history) {
    cutBackTo(0);
    history.forEach(this::add);
  }

  void cutBackTo(int place) {
    List<Consumer<OracleWorld>> kept = List.copyOf(entries.subList(0, place));
    entries.clear();
    events.clear();
    world = new OracleWorld(program, coverage);
    takeEvents();
    kept.forEach(this::add);
  }

  private void takeEvents() {
    placeOfEvent.subList(events.size(), placeOfEvent.size()).clear();
    events.addAll(world.events.take());
    placeOfEvent.addAll(Collections.nCopies(events.size() - placeOfEvent.size(), place()));
  }

  /**
   * Cuts back to the last place at which the world was as it is in a snapshot. There must be one.
   */
  void cutBackTo(Snapshot found) {
    Observation seen = Observation.of(found, program.scenario());
    long nextEvent = ((WorldSnapshot) found).state.nextEvent();
    Supplier<Optional<String>> difference =
        () ->
            world.tick() == found.tick() && world.events.nextSequence() == nextEvent
                ? seen.differenceFrom(world.observe())
                : Optional.of("");
    Optional<String> nearest = difference.get();
    if (nearest.isEmpty()) {
      return;
    }
    List<Consumer<OracleWorld>> all = List.copyOf(entries);
    int match = NOTHING;
    Checkpoint atMatch = null;
    int eventsAtMatch = 0;
    for (cutBackTo(0); world.tick() <= found.tick(); add(all.get(place()))) {
      Optional<String> here = difference.get();
      if (here.isEmpty()) {
        match = place();
        atMatch = new Checkpoint(world);
        eventsAtMatch = events.size();
      } else if (!here.get().isEmpty()) {
        nearest = here;
      }
      if (place() == all.size()) {
        break;
      }
    }
    if (atMatch == null) {
      throw new AssertionError(
          "the store opens at a world of tick " + found.tick() + " that never was" + nearest.get());
    }
    atMatch.restore();
    entries.subList(match, place()).clear();
    events.subList(eventsAtMatch, events.size()).clear();
  }
}
