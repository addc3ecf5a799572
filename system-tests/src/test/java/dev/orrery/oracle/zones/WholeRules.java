package dev.orrery.oracle.zones;

import dev.orrery.Box;
import dev.orrery.oracle.Dice;
import dev.orrery.space.Cell;

/** What a random model does in the hooks and commands that see a whole dimension. */
record WholeRules(Shape shape) {
  void create(Land land) {
    Dice dice = new Dice(shape.seed(), land.name().hashCode());
    int count = land.name().equals("east") ? 45 + shape.crowd() : 10;
    Body before = null;
    for (int i = 0; i < count; i++) {
      Sort sort =
          i < count / 20 && i < 4 ? Sort.SCOUT : i < 45 && i % 2 == 0 ? Sort.BEAST : Sort.WALKER;
      Body body = land.spawn(sort, dice.anyLong());
      body.moveTo(somewhere(i < 45 ? 5 : 3 * shape.size(), dice));
      body.setFriend(before);
      before = body;
      if (i < 45 && dice.oneIn(4)) {
        land.spawn(Sort.FLEA, dice.anyLong()).attachTo(body);
      }
    }
  }

  void tick(Land land) {
    meddle(land, land.tick());
  }

  void arrive(Land land, Body body) {
    Dice dice = new Dice(body.tag(), body.value(), land.tick());
    land.log(body.tag());
    if (body.sort() != Sort.FLEA && dice.oneIn(2)) {
      body.moveTo(somewhere(4, dice));
    }
  }

  void ring(Land land, Body body, long key) {
    land.log(Land.mix(body.tag(), key));
    roam(land, body, new Dice(key));
  }

  /** The work of a command, of a host's message, or of {@code oncePerTick}. */
  long meddle(Land land, long key) {
    Dice dice = new Dice(shape.seed(), land.name().hashCode(), key);
    long[] seen = {0};
    land.forEach(
        body -> {
          seen[0] = Land.mix(seen[0], body.tag());
          if (dice.oneIn(shape.crowd() > 0 ? 1500 : body.sort() == Sort.SCOUT ? 3 : 20)) {
            roam(land, body, dice);
          }
        });
    for (int i = 0; i < 2; i++) {
      seen[0] = Land.mix(seen[0], explore(land, dice));
    }
    land.log(seen[0]);
    return seen[0];
  }

  private long explore(Land land, Dice dice) {
    Cell cell = somewhere(4 * shape.size(), dice);
    int far = dice.oneIn(12) ? 9 * shape.size() : shape.size();
    Box box = ZoneRules.between(cell, shape.cellAt(cell.x() + far, cell.y() + far));
    long seen = land.soil(shape.sites().get(0));
    switch (dice.below(8)) {
      case 0 -> land.setSoil(cell, dice.below(9));
      case 1 ->
          land.fill(
              ZoneRules.between(cell, shape.cellAt(cell.x() + 3, cell.y() - 2)), dice.below(3));
      case 2 -> land.spawn(Sort.SCOUT, dice.anyLong()).moveTo(somewhere(6, dice));
      case 3, 4 -> seen += land.survey(box);
      case 5 -> seen += land.around(cell, 2).stream().mapToLong(Body::tag).reduce(0, Land::mix);
      default -> seen += land.soil(cell);
    }
    return seen;
  }

  private void roam(Land land, Body body, Dice dice) {
    boolean isFlea = body.sort() == Sort.FLEA;
    switch (dice.below(8)) {
      case 0, 1 -> body.teleportTo(dice.among(Shape.DIMENSIONS));
      case 2 -> body.remove();
      case 3 -> body.setTimer(1 + dice.below(4), dice.anyLong());
      case 4 -> body.become(isFlea ? Sort.FLEA : Sort.BEAST);
      default -> {
        Cell cell = somewhere(6, dice);
        if (isFlea) {
          land.around(cell, 2).stream().limit(1).forEach(body::attachTo);
        } else {
          body.moveTo(cell);
        }
      }
    }
  }

  private Cell somewhere(int radius, Dice dice) {
    return new ZoneRules(shape).near(dice.among(shape.sites()), radius, dice);
  }
}
