package dev.orrery.oracle;

import dev.orrery.WorldView;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/** All that can be read of a world between two ticks, as plain values in a fixed order. */
record Observation(List<Fact> facts) {
  private static final String WORLD = "the world";

  /** One thing that was read, and where. */
  record Fact(String dimension, String what, Object value) {}

  /** One entity. References are ids, and the fields are in the order of the kind's columns. */
  record State(
      long id, Species kind, boolean leaving, Object mount, Object riders, List<Object> fields) {}

  static Observation of(WorldView view, Scenario scenario) {
    return of(
        new RealCommons(view),
        view.dimensions().stream().map(d -> new RealDimension(d, scenario)).toList());
  }

  static Observation of(Commons commons, List<? extends Realm> realms) {
    List<Fact> facts = new ArrayList<>();
    // The journals come first, since they show the step at which two runs parted.
    for (Realm realm : realms) {
      addJournal(facts, realm.name(), realm.variables());
    }
    addJournal(facts, WORLD, commons.values());
    addShared(facts, commons);
    for (Realm realm : realms) {
      String name = realm.name();
      facts.add(new Fact(name, "type", realm.type()));
      facts.add(new Fact(name, "storage", realm.commons().entries(Store.OWN)));
      facts.add(new Fact(name, "quarantine", realm.quarantine()));
      facts.add(new Fact(name, "tick", realm.tick()));
      facts.add(new Fact(name, "asleep", realm.isAsleep()));
      for (Column column : Column.DATA) {
        facts.add(new Fact(name, column.name(), plain(realm.variables().get(column))));
      }
      for (Plot plot : Plot.ALL) {
        facts.add(new Fact(name, plot.name(), realm.terrain().read(plot, plot.window)));
      }
      realm.forEach(Selector.EVERYTHING, thing -> facts.add(new Fact(name, "entity", of(thing))));
      for (Species species : Species.ALL) {
        facts.add(new Fact(name, species.name(), realm.count(Selector.of(species))));
      }
    }
    return new Observation(facts);
  }

  static State of(Thing thing) {
    Species species = thing.species();
    Holder holder = thing.fields();
    List<Object> fields = new ArrayList<>(species.columns.size());
    for (Column column : species.columns) {
      fields.add(plain(holder.get(column)));
    }
    return new State(
        thing.id(),
        species,
        thing.isLeaving(),
        plain(thing.mount()),
        plain(thing.riders()),
        fields);
  }

  Optional<String> differenceFrom(Observation expected) {
    return firstDifference(facts, expected.facts);
  }

  /** The first difference, after what leads up to it. */
  static Optional<String> firstDifference(List<?> seen, List<?> expected) {
    for (int i = 0; i < Math.max(seen.size(), expected.size()); i++) {
      if (!at(seen, i).equals(at(expected, i))) {
        StringBuilder text = new StringBuilder();
        seen.subList(Math.max(0, i - 6), i).forEach(f -> text.append("\n  both:   ").append(f));
        return Optional.of(text + "\n  oracle: " + at(expected, i) + "\n  Orrery: " + at(seen, i));
      }
    }
    return Optional.empty();
  }

  private static Object at(List<?> list, int index) {
    return index < list.size() ? list.get(index) : "nothing more";
  }

  private static void addJournal(List<Fact> facts, String owner, Holder holder) {
    for (Object line : (List<?>) holder.get(Column.JOURNAL)) {
      facts.add(new Fact(owner, "journal", line));
    }
  }

  private static void addShared(List<Fact> facts, Commons commons) {
    BiConsumer<Object, Object> add =
        (what, value) -> facts.add(new Fact(WORLD, what.toString(), value));
    Column.with(Column.SHARED_DATA, Column.COMMANDED)
        .forEach(column -> add.accept(column, plain(commons.values().get(column))));
    Store.SHARED.forEach(store -> add.accept(store, commons.entries(store)));
    commons.teams().forEach(team -> add.accept(team, commons.members(team)));
    for (String objective : commons.objectives()) {
      add.accept(objective, commons.ranking(objective, true, commons.size(objective) + 1));
      SharedSteps.HOLDERS.forEach(holder -> add.accept(holder, commons.score(objective, holder)));
      commons
          .teams()
          .forEach(team -> add.accept("total of " + team, commons.total(objective, team)));
    }
    for (String slot : Script.SLOTS) {
      Thing root = commons.stowed(slot);
      add.accept(slot, root == null ? null : of(root));
    }
  }

  private static Object plain(Object value) {
    if (value instanceof Thing thing) {
      return thing.id();
    }
    if (value instanceof List<?> list) {
      return list.isEmpty() ? List.of() : list.stream().map(Observation::plain).toList();
    }
    if (value instanceof Map<?, ?> map) {
      // As a list, because maps are equal in any order.
      return map.entrySet().stream().map(e -> e.getKey() + "=" + plain(e.getValue())).toList();
    }
    return value;
  }
}
