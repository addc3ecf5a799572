package dev.orrery.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Changes;
import dev.orrery.DimensionView;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Field;
import dev.orrery.Fields;
import dev.orrery.Query;
import dev.orrery.Scores;
import dev.orrery.Snapshot;
import dev.orrery.Storage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Holds {@link Snapshot#changesSince} to a reading of all that is in both snapshots. No reading
 * tells one life of a name or an id from the next, so that comes from {@link History.Frame#lives}.
 */
record Comparison(
    Snapshot earlier,
    Map<Object, Object> earlierLives,
    Snapshot later,
    Map<Object, Object> laterLives) {

  void check(String span) {
    Changes changes = later.changesSince(earlier);
    same(span + ", added", changes.addedDimensions(), newOrGone(later));
    same(span + ", removed", changes.removedDimensions(), newOrGone(earlier));
    Set<String> names = new TreeSet<>(names(earlier));
    names.addAll(names(later));
    for (String name : names) {
      List<Changes.EntityChange> listed =
          changes.entities(name).stream().filter(Comparison::isKnownToTheOracle).toList();
      same(
          span + ", entities of " + name,
          listed.stream().map(Comparison::line).toList(),
          entities(name, listed));
    }
    for (DimensionView after : later.dimensions()) {
      checkDimension(span + ", " + after.name(), changes, after);
    }
    same(
        span + ", shared",
        sorted(changes.shared()),
        differing(Column.SHARED, earlier.shared(), later.shared(), List.of()));
    for (Store store : Store.SHARED) {
      Storage<Long> storage = RealModel.storage(store);
      same(
          span + ", " + store,
          changes.keys(storage),
          keys(earlier.storage(storage), later.storage(storage)));
    }
    same(span + ", teams", changes.teamMembers(), keys(teams(earlier), teams(later)));
    Map<String, List<String>> scores = new TreeMap<>();
    SharedSteps.OBJECTIVES.forEach(o -> scores.put(o, keys(scores(earlier, o), scores(later, o))));
    scores.values().removeIf(List::isEmpty);
    assertThat(changes.scores()).as("changes from %s, scores", span).isEqualTo(scores);
  }

  private void checkDimension(String where, Changes changes, DimensionView after) {
    String name = after.name();
    DimensionView before = lasts(name) ? earlier.dimension(name) : null;
    same(
        where + ", variables",
        sorted(changes.variables(name)),
        differing(
            Column.VARIABLES,
            before == null ? null : before.variables(),
            after.variables(),
            changes.variables(name)));
    Storage<Long> own = RealModel.storage(Store.OWN);
    // As with entities, it is the name that counts, even if another dimension has taken it.
    Map<String, Long> old =
        names(earlier).contains(name) ? earlier.dimension(name).storage(own) : Map.of();
    same(where + ", keys", changes.keys(name, own), keys(old, after.storage(own)));
  }

  private List<Object> entities(String dimension, List<Changes.EntityChange> listed) {
    Map<EntityId, List<Field>> claims = new HashMap<>();
    listed.forEach(change -> claims.put(change.id(), change.fields()));
    Map<EntityId, Entity> before = residents(earlier, dimension);
    Map<EntityId, Entity> after = residents(later, dimension);
    Set<EntityId> ids = new TreeSet<>(before.keySet());
    ids.addAll(after.keySet());
    List<Object> lines = new ArrayList<>();
    for (EntityId id : ids) {
      Entity was = before.get(id);
      Entity is = after.get(id);
      List<Field> claimed = claims.getOrDefault(id, List.of());
      List<String> fields =
          is == null
              ? List.of()
              : differing(new RealEntity(is).species().columns, was, is, claimed);
      if (was == null
          || is == null
          || !fields.isEmpty()
          || !was.kind().equals(is.kind())
          || !Objects.equals(was.mount(), is.mount())) {
        lines.add(line(id, was, is, fields));
      }
    }
    return lines;
  }

  /** A reference that died need not be listed, so there either claim is taken. */
  private List<String> differing(
      List<Column> columns, Fields before, Fields after, List<Field> claimed) {
    List<String> names = new ArrayList<>();
    for (Column column : columns) {
      Field field = RealModel.field(column);
      if (before == null || !before.has(field)) {
        names.add(field.name());
        continue;
      }
      Object was = new RealFields(before).get(column);
      Object is = new RealFields(after).get(column);
      if (!alike(was, is) || (!Objects.equals(was, is) && claimed.contains(field))) {
        names.add(field.name());
      }
    }
    return names.stream().sorted().toList();
  }

  private boolean alike(Object before, Object after) {
    if (before instanceof Thing target && after == null) {
      return !lasts(target.id());
    }
    if (before instanceof Map<?, ?> was && after instanceof Map<?, ?> is) {
      return alike(new ArrayList<>(was.keySet()), new ArrayList<>(is.keySet()))
          && alike(new ArrayList<>(was.values()), new ArrayList<>(is.values()));
    }
    if (before instanceof List<?> was && after instanceof List<?> is) {
      return was.size() == is.size()
          && IntStream.range(0, is.size()).allMatch(i -> alike(was.get(i), is.get(i)));
    }
    return Objects.equals(before, after);
  }

  private boolean lasts(Object nameOrId) {
    return earlierLives.get(nameOrId) == laterLives.get(nameOrId);
  }

  private List<String> newOrGone(Snapshot snapshot) {
    return names(snapshot).stream().filter(name -> !lasts(name)).toList();
  }

  private static List<String> names(Snapshot snapshot) {
    return snapshot.dimensions().stream().map(DimensionView::name).toList();
  }

  private static Map<EntityId, Entity> residents(Snapshot snapshot, String dimension) {
    Map<EntityId, Entity> residents = new HashMap<>();
    if (names(snapshot).contains(dimension)) {
      snapshot.dimension(dimension).all(Query.EVERYTHING).forEach(e -> residents.put(e.id(), e));
    }
    return residents;
  }

  private static Map<String, Object> scores(Snapshot snapshot, String objective) {
    Map<String, Object> scores = new HashMap<>();
    if (snapshot.objectives().contains(objective)) {
      Scores all = snapshot.scores(objective);
      all.top(all.size()).forEach(entry -> scores.put(entry.holder(), entry.score()));
    }
    return scores;
  }

  private static Map<String, Object> teams(Snapshot snapshot) {
    Map<String, Object> teams = new HashMap<>();
    SharedSteps.HOLDERS.forEach(h -> teams.put(h, snapshot.teams().teamOf(h)));
    return teams;
  }

  private static List<String> keys(Map<String, ?> before, Map<String, ?> after) {
    Set<String> keys = new TreeSet<>(before.keySet());
    keys.addAll(after.keySet());
    return keys.stream().filter(key -> !Objects.equals(before.get(key), after.get(key))).toList();
  }

  private static List<String> sorted(List<Field> fields) {
    return fields.stream()
        .filter(field -> !Extras.isExtra(field))
        .map(Field::name)
        .sorted()
        .toList();
  }

  private static boolean isKnownToTheOracle(Changes.EntityChange change) {
    Entity was = change.before();
    Entity is = change.after();
    return change.fields().isEmpty()
        || !sorted(change.fields()).isEmpty()
        || was == null
        || !was.kind().equals(is.kind())
        || !Objects.equals(was.mount(), is.mount());
  }

  private static Object line(Changes.EntityChange change) {
    return line(change.id(), change.before(), change.after(), sorted(change.fields()));
  }

  private static Object line(EntityId id, Entity before, Entity after, List<String> fields) {
    return Arrays.asList(id, fields, state(before), state(after));
  }

  private static Object state(Entity entity) {
    return entity == null ? null : Observation.of(new RealEntity(entity));
  }

  private static void same(String what, List<?> listed, List<?> expected) {
    Optional<String> difference = Observation.firstDifference(listed, expected);
    if (difference.isPresent()) {
      throw new AssertionError("in the changes from " + what + ": " + difference.get());
    }
  }
}
