package dev.orrery.oracle.zones;

import dev.orrery.space.Cell;
import java.util.ArrayList;
import java.util.List;

/** The oracle's handle of one stay. */
record OracleBody(OracleLand land, long stay) implements Body {
  @Override
  public long tag() {
    return thing().tag;
  }

  @Override
  public Sort sort() {
    Sort unchanged = land.zones.sortBeforeAnotherZone(stay);
    return unchanged != null ? unchanged : thing().sort;
  }

  @Override
  public long value() {
    return thing().value;
  }

  @Override
  public void mark(long number) {
    noteIfAbroad(Use.WRITE_OVER_A_BORDER);
    land.note(land.zones.isInZone() && land.zones.isAsleep(thing()), Use.SLEEPER_IS_WRITTEN);
    thing().value = Land.mix(thing().value, number);
  }

  @Override
  public long lastPush() {
    return thing().lastPush;
  }

  @Override
  public void setLastPush(long push) {
    thing().lastPush = push;
  }

  @Override
  public Body friend() {
    long friend = thing().friend;
    boolean isUnseen = land.zones.sortBeforeAnotherZone(friend) != null;
    land.note(isUnseen, Use.CHANGE_UNSEEN_IN_THE_SAME_COLOUR);
    return isUnseen || land.ground.things.containsKey(friend) ? new OracleBody(land, friend) : null;
  }

  @Override
  public void setFriend(Body friend) {
    thing().friend = friend == null ? 0 : ((OracleBody) friend).stay;
    Ground.Thing target = land.ground.things.get(thing().friend);
    land.note(target != null && land.zones.isAbroad(target.cell), Use.REFERENCE_OVER_A_BORDER);
  }

  @Override
  public Cell cell() {
    return thing().cell;
  }

  @Override
  public void moveTo(Cell cell) {
    land.zones.use(ZoneRules.between(cell, cell), Use.GENERATED_BY_A_MOVE);
    if (land.zones.isAbroad(cell) && cell() != null) {
      land.note(true, Use.MOVE_OVER_A_BORDER);
      land.note(Math.abs(cell.x() - cell().x()) > Shape.REACH, Use.MOVE_OVER_THE_SEAM);
    }
    thing().cell = cell;
  }

  @Override
  public void unplace() {
    thing().cell = null;
  }

  @Override
  public Body mount() {
    return thing().mount == 0 ? null : new OracleBody(land, thing().mount);
  }

  @Override
  public List<Body> riders() {
    return thing().riders.stream().<Body>map(rider -> new OracleBody(land, rider)).toList();
  }

  @Override
  public void attachTo(Body body) {
    OracleBody mount = (OracleBody) body;
    mount.noteIfAbroad(Use.ATTACHMENT_OVER_A_BORDER);
    detach();
    thing().mount = mount.stay;
    mount.thing().riders.add(stay);
  }

  @Override
  public void detach() {
    land.ground.detach(thing());
  }

  @Override
  public void become(Sort sort) {
    Ground.Thing thing = thing();
    if (sort != thing.sort) {
      noteIfAbroad(Use.CHANGE_OF_KIND_OVER_A_BORDER);
      land.zones.changeKind(thing);
      thing.sort = sort;
      land.ground.add(thing);
    }
  }

  @Override
  public void remove() {
    noteIfAbroad(Use.REMOVAL_OVER_A_BORDER);
    detach();
    riders().forEach(Body::detach);
    land.ground.takeTimersOf(thing());
    land.zones.takeOut(thing());
  }

  @Override
  public void teleportTo(String dimension) {
    noteIfAbroad(Use.TELEPORT_OVER_A_BORDER);
    detach();
    List<Ground.Thing> tree = land.ground.treeOf(thing());
    List<Ground.Timer> timers = new ArrayList<>();
    for (Ground.Thing member : tree) {
      timers.addAll(land.ground.takeTimersOf(member));
      land.zones.takeOut(member);
    }
    land.ground.trips.add(new Ground.Trip(dimension, tree, timers));
  }

  @Override
  public void setTimer(int delay, long key) {
    noteIfAbroad(Use.TIMER_OVER_A_BORDER);
    land.ground.timers.add(new Ground.Timer(land.tick() + delay, stay, key));
  }

  private Ground.Thing thing() {
    return land.ground.things.get(stay);
  }

  private void noteIfAbroad(Use use) {
    land.note(land.zones.isAbroad(cell()), use);
  }
}
