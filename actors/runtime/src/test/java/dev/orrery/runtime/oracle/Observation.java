package dev.orrery.runtime.oracle;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** All that can be read of a world between two ticks, as plain values in a fixed order. */
record Observation(List<Fact> facts) {
  /** One thing that was read, and where. */
  record Fact(String dimension, String what, Object value) {}

  /** One entity. References are ids, and the fields are in the order of the kind's columns. */
  record State(
      long id, Species kind, boolean leaving, Object mount, Object riders, List<Object> fields) {}

  static Observation of(List<? extends Realm> realms) {
    List<Fact> facts = new ArrayList<>();
    for (Realm realm : realms) {
      String name = realm.name();
      // The journal comes first, since it shows the step at which two runs parted.
      for (Object line : (List<?>) realm.variables().get(Column.JOURNAL)) {
        facts.add(new Fact(name, "journal", line));
      }
      facts.add(new Fact(name, "quarantine", realm.quarantine()));
      facts.add(new Fact(name, "tick", realm.tick()));
      for (Column column : Column.DATA) {
        facts.add(new Fact(name, column.name(), plain(realm.variables().get(column))));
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

  /** The first difference, after the facts that lead up to it. */
  Optional<String> differenceFrom(Observation expected) {
    for (int i = 0; i < Math.max(facts.size(), expected.facts.size()); i++) {
      if (!at(i).equals(expected.at(i))) {
        StringBuilder text = new StringBuilder();
        facts.subList(Math.max(0, i - 6), i).forEach(f -> text.append("\n  both:   ").append(f));
        return Optional.of(text + "\n  oracle: " + expected.at(i) + "\n  Orrery: " + at(i));
      }
    }
    return Optional.empty();
  }

  private Object at(int index) {
    return index < facts.size() ? facts.get(index) : "nothing more";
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
