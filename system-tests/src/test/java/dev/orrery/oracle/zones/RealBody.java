package dev.orrery.oracle.zones;

import dev.orrery.Entity;
import dev.orrery.space.Cell;
import java.util.List;

/** A real entity. */
record RealBody(ZonedModel model, Entity entity) implements Body {
  @Override
  public long tag() {
    return entity.get(ZonedModel.TAG);
  }

  @Override
  public Sort sort() {
    return Sort.valueOf(entity.kind().name());
  }

  @Override
  public long value() {
    return entity.get(ZonedModel.VALUE);
  }

  @Override
  public void mark(long number) {
    entity.set(ZonedModel.VALUE, Land.mix(value(), number));
  }

  @Override
  public long lastPush() {
    return entity.get(ZonedModel.LAST_PUSH);
  }

  @Override
  public void setLastPush(long push) {
    entity.set(ZonedModel.LAST_PUSH, push);
  }

  @Override
  public Body friend() {
    return bodyOf(entity.get(ZonedModel.FRIEND));
  }

  @Override
  public void setFriend(Body friend) {
    entity.set(ZonedModel.FRIEND, friend == null ? null : ((RealBody) friend).entity);
  }

  @Override
  public Cell cell() {
    return sort() != Sort.FLEA && model.space.isPlaced(entity) ? model.space.cellOf(entity) : null;
  }

  @Override
  public void moveTo(Cell cell) {
    model.space.moveTo(entity, cell);
  }

  @Override
  public void unplace() {
    model.space.unplace(entity);
  }

  @Override
  public Body mount() {
    return bodyOf(entity.mount());
  }

  @Override
  public List<Body> riders() {
    return entity.riders().stream().map(this::bodyOf).toList();
  }

  @Override
  public void attachTo(Body mount) {
    entity.attachTo(((RealBody) mount).entity);
  }

  @Override
  public void detach() {
    entity.detach();
  }

  @Override
  public void become(Sort sort) {
    entity.changeKind(model.kinds.get(sort.ordinal()));
  }

  @Override
  public void remove() {
    entity.remove();
  }

  @Override
  public void teleportTo(String dimension) {
    entity.teleportTo(dimension);
  }

  @Override
  public void setTimer(int delay, long key) {
    entity.setTimer(delay, new ZonedModel.Bell(key));
  }

  private Body bodyOf(Entity other) {
    return other == null ? null : new RealBody(model, other);
  }
}
