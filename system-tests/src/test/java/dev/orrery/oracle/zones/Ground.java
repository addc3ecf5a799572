package dev.orrery.oracle.zones;

import dev.orrery.space.Cell;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * All state of one of the oracle's dimensions. An entity has a new <i>stay</i>, a number from 1,
 * each time that it lands, so a reference to a stay ends as rule 9 says. To undo is to keep a copy.
 */
final class Ground {
  final Map<Long, Thing> things = new HashMap<>();

  /** The stays of each sort in their order, with null for a gap. */
  final Map<Sort, List<Long>> rows = new EnumMap<>(Sort.class);

  final List<Row> gaps = new ArrayList<>();
  final List<Timer> timers = new ArrayList<>();
  final List<Trip> trips = new ArrayList<>();
  final List<Long> inbox = new ArrayList<>();
  final Map<Cell, Integer> soil = new HashMap<>();
  final Set<Zone> generated = new HashSet<>();
  long lastStay;
  long log;
  long score;

  record Row(Sort sort, int index) {}

  record Timer(long due, long owner, long key) {}

  /** A tree that has left, depth first. */
  record Trip(String destination, List<Thing> members, List<Timer> timers) {}

  static final class Thing {
    final List<Long> riders = new ArrayList<>();
    long stay;
    long tag;
    Sort sort;
    Cell cell;
    long value;
    long lastPush;
    long friend;
    long mount;

    Thing copy() {
      Thing copy = new Thing();
      copy.riders.addAll(riders);
      copy.stay = stay;
      copy.tag = tag;
      copy.sort = sort;
      copy.cell = cell;
      copy.value = value;
      copy.lastPush = lastPush;
      copy.friend = friend;
      copy.mount = mount;
      return copy;
    }
  }

  Ground() {
    Stream.of(Sort.values()).forEach(sort -> rows.put(sort, new ArrayList<>()));
  }

  Ground copy() {
    Ground copy = new Ground();
    things.forEach((stay, thing) -> copy.things.put(stay, thing.copy()));
    rows.forEach((sort, stays) -> copy.rows.get(sort).addAll(stays));
    copy.gaps.addAll(gaps);
    copy.timers.addAll(timers);
    copy.trips.addAll(trips);
    copy.inbox.addAll(inbox);
    copy.soil.putAll(soil);
    copy.generated.addAll(generated);
    copy.lastStay = lastStay;
    copy.log = log;
    copy.score = score;
    return copy;
  }

  List<Thing> all() {
    List<Thing> all = new ArrayList<>();
    for (List<Long> stays : rows.values()) {
      for (Long stay : stays) {
        if (stay != null) {
          all.add(things.get(stay));
        }
      }
    }
    return all;
  }

  /** Where it is, or its mount is, or null. */
  Cell placeOf(Thing thing) {
    return thing.cell != null || thing.mount == 0 ? thing.cell : placeOf(things.get(thing.mount));
  }

  void add(Thing thing) {
    things.put(thing.stay, thing);
    rows.get(thing.sort).add(thing.stay);
  }

  /** Takes it out of the rows of its sort, and gives the gap. */
  Row vacate(Thing thing) {
    int index = rows.get(thing.sort).indexOf(thing.stay);
    rows.get(thing.sort).set(index, null);
    things.remove(thing.stay);
    return new Row(thing.sort, index);
  }

  void detach(Thing thing) {
    if (thing.mount != 0) {
      things.get(thing.mount).riders.remove(Long.valueOf(thing.stay));
      thing.mount = 0;
    }
  }

  List<Thing> treeOf(Thing root) {
    List<Thing> tree = new ArrayList<>(List.of(root));
    root.riders.forEach(rider -> tree.addAll(treeOf(things.get(rider))));
    return tree;
  }

  List<Timer> takeTimersOf(Thing thing) {
    List<Timer> own = timers.stream().filter(timer -> timer.owner == thing.stay).toList();
    timers.removeAll(own);
    return own;
  }

  /** Rule 6. */
  void fillGaps() {
    for (Row gap : gaps) {
      List<Long> stays = rows.get(gap.sort);
      int last = stays.size() - 1;
      while (last > gap.index && stays.get(last) == null) {
        last--;
      }
      Collections.swap(stays, gap.index, last);
    }
    gaps.clear();
    rows.values().forEach(stays -> stays.removeIf(Objects::isNull));
  }

  /** Rules 13 to 15, and 20. It gives the new stays. */
  List<Long> land(Trip trip, boolean isHome) {
    Map<Long, Long> stays = new LinkedHashMap<>();
    trip.members.forEach(member -> stays.put(member.stay, ++lastStay));
    for (Thing member : trip.members) {
      Thing landed = member.copy();
      landed.stay = stays.get(member.stay);
      landed.mount = stays.getOrDefault(member.mount, 0L);
      landed.friend = stays.getOrDefault(member.friend, isHome ? member.friend : 0);
      landed.riders.replaceAll(stays::get);
      add(landed);
    }
    trip.timers.forEach(
        timer -> timers.add(new Timer(timer.due, stays.get(timer.owner), timer.key)));
    return List.copyOf(stays.values());
  }
}
