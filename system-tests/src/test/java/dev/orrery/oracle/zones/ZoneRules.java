package dev.orrery.oracle.zones;

import dev.orrery.Box;
import dev.orrery.oracle.Dice;
import dev.orrery.space.Cell;
import java.util.List;

/** What a random model does for one zone. It uses all of its reach, and never more. */
record ZoneRules(Shape shape) {
  static final int HOOKS = 2;

  void tick(Land land, int hook) {
    Box zone = land.zone();
    long stage = land.tick() * HOOKS + hook;
    long run = stage << 32 | Integer.toUnsignedLong(zone.minX() * 1021 + zone.minY());
    long[] seen = {Land.mix(Land.mix(run, zone.maxX()), zone.maxY())};
    land.forEach(
        body -> {
          Dice dice = new Dice(body.tag(), stage);
          if (shape.crowd() == 0 || dice.oneIn(150)) {
            turn(land, body, dice, run);
          }
        });
    // A later loop shows which of the new and changed entities the zone has been given.
    land.forEach(body -> seen[0] = Land.mix(seen[0], body.tag()));
    land.addToScore(seen[0] & 7);
    land.report(Land.mix(seen[0], land.score()));
    Dice fate = new Dice(shape.seed(), land.name().hashCode(), stage);
    if (shape.zonesFail() && fate.oneIn(8) && new Dice(run).oneIn(4)) {
      throw new Planned(run);
    }
  }

  void generate(Land land, Box zone) {
    Dice dice = new Dice(shape.seed(), land.name().hashCode(), zone.minX(), zone.minY());
    Cell first = new Cell(zone.minX(), zone.minY());
    Cell last = new Cell(zone.maxX(), zone.maxY());
    land.setSoil(first, 1 + dice.below(99));
    land.fill(Box.at(last.x() - 1, last.y(), 2, 1), 1 + dice.below(99));
    Body before = null;
    while (dice.oneIn(3)) {
      Body body = land.spawn(dice.oneIn(2) ? Sort.WALKER : Sort.BEAST, dice.anyLong());
      body.moveTo(dice.oneIn(2) ? first : last);
      body.setFriend(before);
      before = body;
      switch (dice.below(6)) {
        case 0 -> land.spawn(Sort.FLEA, dice.anyLong()).attachTo(body);
        case 1 -> body.setTimer(1 + dice.below(4), dice.anyLong());
        case 2 -> land.spawn(Sort.WALKER, dice.anyLong()).remove();
        default -> body.mark(land.soil(first));
      }
    }
  }

  private void turn(Land land, Body body, Dice dice, long run) {
    Body friend = body.friend();
    // That much may be asked of an entity that is out of reach.
    body.mark(friend == null ? -1 : friend.sort().ordinal());
    if (body.cell() == null) {
      ride(land, body, dice);
    } else if (body.lastPush() != run) {
      // A push by its own zone does not widen the box, and so would take more reach.
      List<Body> near = land.around(body.cell(), Shape.REACH);
      near.forEach(other -> body.mark(other.value()));
      if (near.contains(friend)) {
        friend.mark(body.tag());
      }
      body.mark(land.soil(near(body.cell(), Shape.REACH, dice)));
      Body other = dice.among(near);
      if (!other.equals(body)) {
        meet(land, body, other, dice, run);
      }
      act(land, body, dice);
    }
  }

  private void ride(Land land, Body body, Dice dice) {
    Body mount = body.mount();
    if (mount != null) {
      mount.mark(body.value());
    }
    switch (dice.below(40)) {
      case 0 -> body.detach();
      case 1, 2 -> body.remove();
      case 3 -> body.teleportTo(dice.among(Shape.DIMENSIONS));
      case 4 -> land.spawn(Sort.FLEA, dice.anyLong()).attachTo(body);
      case 5, 6 -> body.setTimer(1 + dice.below(3), dice.anyLong());
      default -> body.mark(body.riders().size());
    }
  }

  private void meet(Land land, Body body, Body other, Dice dice, long run) {
    switch (dice.below(24)) {
      case 0, 1, 2, 3 -> body.setFriend(other);
      case 4 -> other.setFriend(body);
      case 5, 6 -> body.setFriend(other.friend());
      case 7 -> other.remove();
      case 8, 9 -> other.become(dice.oneIn(2) ? Sort.WALKER : Sort.BEAST);
      case 10 -> other.teleportTo(dice.among(Shape.DIMENSIONS));
      case 11 -> land.spawn(Sort.FLEA, dice.anyLong()).attachTo(other);
      case 12, 13 -> body.riders().stream().limit(1).forEach(flea -> flea.attachTo(other));
      case 14 -> other.setTimer(1 + dice.below(3), dice.anyLong());
      case 15, 16, 17, 18, 19, 20 -> push(body, other, dice, run);
      default -> other.mark(body.value());
    }
  }

  /** At most once in a hook, and only where half a zone has room for the wider box. */
  private void push(Body body, Body other, Dice dice, long run) {
    if (shape.size() / 2 > Shape.REACH
        && other.lastPush() >> 32 != run >> 32
        && shape.distance(body.cell(), other.cell()) < Shape.REACH) {
      other.setLastPush(run);
      other.moveTo(near(other.cell(), 1, dice));
    }
  }

  private void act(Land land, Body body, Dice dice) {
    Cell at = body.cell();
    Cell near = near(at, Shape.REACH, dice);
    switch (dice.below(48)) {
      case 0, 1, 2, 3, 4, 5 -> land.setSoil(near, dice.below(50));
      case 6, 7 -> {
        if (Math.abs(at.x() - near.x()) <= Shape.REACH
            && Math.abs(at.y() - near.y()) <= Shape.REACH) {
          land.fill(between(at, near), dice.below(5));
          body.mark(land.survey(between(at, near)));
        }
      }
      case 8, 9, 10 -> {
        Body child = land.spawn(dice.oneIn(2) ? Sort.WALKER : Sort.BEAST, dice.anyLong());
        child.moveTo(near);
        child.setFriend(body);
        body.setFriend(child);
      }
      case 11 -> body.remove();
      case 12 -> body.become(dice.among(List.of(Sort.SCOUT, Sort.WALKER, Sort.BEAST)));
      case 13 -> body.teleportTo(dice.among(Shape.DIMENSIONS));
      case 14, 15 -> body.setTimer(1 + dice.below(6), dice.anyLong());
      case 16 -> body.unplace();
      default -> body.moveTo(near);
    }
  }

  Cell near(Cell centre, int radius, Dice dice) {
    return shape.cellAt(
        centre.x() - radius + dice.below(2 * radius + 1),
        centre.y() - radius + dice.below(2 * radius + 1));
  }

  static Box between(Cell one, Cell other) {
    return new Box(
        Math.min(one.x(), other.x()),
        Math.min(one.y(), other.y()),
        0,
        Math.max(one.x(), other.x()),
        Math.max(one.y(), other.y()),
        0);
  }
}
