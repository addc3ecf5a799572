package dev.orrery.oracle;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The entities of one of the oracle's dimensions, and their order: rules 6 to 8. */
final class OraclePopulation {
  /** A gap, or where a loop expects an entity. */
  private record Place(List<OracleEntity> row, int index) {}

  private final Coverage coverage;
  private final Map<Long, OracleEntity> byId = new LinkedHashMap<>();

  /** One row for each kind, with null for a gap. */
  private final Map<Species, List<OracleEntity>> rows = new LinkedHashMap<>();

  private final List<Place> gaps = new ArrayList<>();
  private final List<Runnable> waiting = new ArrayList<>();
  private int sliceLoops;

  OraclePopulation(Coverage coverage) {
    this.coverage = coverage;
    Species.ALL.forEach(species -> rows.put(species, new ArrayList<>()));
  }

  void add(OracleEntity entity) {
    byId.put(entity.id(), entity);
    change(entity, () -> append(entity));
  }

  void forget(OracleEntity entity) {
    byId.remove(entity.id());
    vacate(entity);
  }

  OracleEntity find(long id) {
    return byId.get(id);
  }

  void append(OracleEntity entity) {
    rows.get(entity.species()).add(entity);
  }

  void vacate(OracleEntity entity) {
    List<OracleEntity> row = rows.get(entity.species());
    int index = row.indexOf(entity);
    // One spawned in a slice loop can leave on a mount before it has joined.
    if (index >= 0) {
      row.set(index, null);
      gaps.add(new Place(row, index));
    }
  }

  /** Makes a structural change now, or at the end of the outermost slice loop. */
  void change(OracleEntity entity, Runnable change) {
    if (sliceLoops == 0) {
      change.run();
      return;
    }
    waiting.add(
        () -> {
          coverage.count(entity.isAlive() ? Feature.CHANGE_WAITED : Feature.WAITING_CHANGE_DROPPED);
          if (entity.isAlive()) {
            change.run();
          }
        });
  }

  void closeGaps() {
    coverage.countIf(gaps.size() > Scenario.PAGE, Feature.MORE_THAN_A_PAGE_OF_GAPS);
    for (Place gap : gaps) {
      List<OracleEntity> row = gap.row();
      while (!row.isEmpty() && row.get(row.size() - 1) == null) {
        row.remove(row.size() - 1);
      }
      int last = row.size() - 1;
      if (last > gap.index()) {
        coverage.count(Feature.GAP_FILLED);
        coverage.countIf(
            last / Scenario.PAGE != gap.index() / Scenario.PAGE, Feature.GAP_FILLED_ACROSS_PAGES);
        row.set(gap.index(), row.remove(last));
      }
    }
    gaps.clear();
  }

  int count(Selector selector) {
    int count = 0;
    for (List<OracleEntity> row : rowsOf(selector)) {
      count += row.size() - Collections.frequency(row, null);
    }
    return count;
  }

  void forEach(Selector selector, Consumer<Thing> body) {
    List<List<OracleEntity>> matching = rowsOf(selector);
    coverage.countIf(matching.size() > 1, Feature.QUERY_ACROSS_KINDS);
    List<Place> places = new ArrayList<>();
    for (List<OracleEntity> row : matching) {
      for (int i = 0; i < row.size(); i++) {
        if (row.get(i) != null) {
          places.add(new Place(row, i));
        }
      }
    }
    // Nothing moves until the hook returns, so a place holds the same entity or a gap.
    for (Place place : places) {
      OracleEntity entity = place.row().get(place.index());
      if (entity == null) {
        coverage.count(Feature.LOOP_SKIPS_THE_GONE);
      } else {
        body.accept(entity);
      }
    }
  }

  void sliceLoop(Selector selector, Consumer<Thing> body) {
    coverage.count(sliceLoops == 0 ? Feature.SLICE_LOOP : Feature.NESTED_SLICE_LOOP);
    coverage.countIf(
        rowsOf(selector).stream().anyMatch(row -> row.size() > Scenario.PAGE),
        Feature.SLICE_LOOP_ACROSS_PAGES);
    sliceLoops++;
    try {
      forEach(selector, body);
    } catch (PlannedFailure e) {
      coverage.countIf(!waiting.isEmpty(), Feature.FAILURE_IN_SLICE_LOOP);
      throw e;
    } finally {
      if (--sliceLoops == 0) {
        waiting.forEach(Runnable::run);
        waiting.clear();
      }
    }
  }

  private List<List<OracleEntity>> rowsOf(Selector selector) {
    return Species.ALL.stream().filter(selector::matches).map(rows::get).toList();
  }
}
