package dev.orrery.oracle;

import java.util.function.Consumer;

/** The part of a program that handles more than a page of entities, timers and travellers. */
final class Crowd {
  private static final long STAMPEDE_TICK = 5;

  private Crowd() {}

  static void gather(Scenario scenario, Realm realm) {
    // A dimension that takes the name later gets neither.
    if (!realm.name().equals("d0") || (boolean) realm.commons().values().get(Column.COMMANDED)) {
      return;
    }
    for (long i = 0; i < scenario.hoard(); i++) {
      realm.commons().put(Store.OWN, "k" + i, i);
      realm.commons().put(Store.HOME, "k" + i, i);
      realm.commons().write("o0", Commons.Op.SET, "k" + i, i % 100);
    }
    for (int i = 0; i < scenario.crowd(); i++) {
      realm.spawn(scenario.crowdSpecies()).fields().set(Column.INT, i);
    }
  }

  /** Most of a crowd take no random steps in their own hooks, which would cost a pass each. */
  static boolean isExtra(Scenario scenario, Thing thing) {
    return thing.id() <= scenario.crowd() && thing.id() % 512 != 0;
  }

  /** Once in a run, links up the whole crowd, and makes one structural change to much of it. */
  static void stampede(Scenario scenario, Realm realm, Dice dice) {
    if (isHome(scenario, realm) && realm.tick() == STAMPEDE_TICK) {
      move(scenario, realm, dice, 1);
    }
  }

  /** A command's work on every page of the crowd. The wilder sort is for one that will fail. */
  static void drill(Scenario scenario, Realm realm, Dice dice, boolean wild) {
    Selector crowd = Selector.of(scenario.crowdSpecies());
    realm.writeSlices(
        crowd,
        Column.INT,
        (thing, value) -> {
          if (thing.id() % 5000 == 7 && !thing.isLeaving()) {
            thing.remove();
          }
          return (int) value + 1;
        });
    if (wild) {
      move(scenario, realm, dice, 500);
    }
  }

  private static void move(Scenario scenario, Realm realm, Dice dice, int timerOdds) {
    String destination = dice.among(scenario.dimensions());
    Consumer<Thing> change =
        switch (dice.below(4)) {
          case 0 -> Thing::remove;
          case 1 -> thing -> thing.changeKind(Species.GHOST);
          default -> thing -> thing.teleportTo(destination);
        };
    int sparedOdds = dice.oneIn(3) ? 2 : 1000;
    Thing[] previous = {null};
    Consumer<Thing> body =
        thing -> {
          if (dice.oneIn(timerOdds)) {
            thing.setTimer(1 + dice.below(6), new Note(0));
          }
          thing
              .fields()
              .set(Column.REF, previous[0] != null && previous[0].isAlive() ? previous[0] : thing);
          previous[0] = thing;
          if (!dice.oneIn(sparedOdds) && !thing.isLeaving()) {
            change.accept(thing);
          }
        };
    Selector crowd = Selector.of(scenario.crowdSpecies());
    if (dice.oneIn(2)) {
      realm.forEach(crowd, body);
    } else {
      realm.readSlices(crowd, Column.INT, (thing, value) -> body.accept(thing));
    }
  }

  private static boolean isHome(Scenario scenario, Realm realm) {
    return scenario.crowd() > 0 && realm.name().equals(scenario.dimensions().get(0));
  }
}
