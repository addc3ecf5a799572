package dev.orrery.oracle;

import dev.orrery.Entity;
import java.util.List;

/** Orrery's entity, behind the program's interface. */
record RealEntity(Entity entity) implements Thing {
  @Override
  public long id() {
    return entity.id().value();
  }

  @Override
  public Species species() {
    return Species.valueOf(entity.kind().name());
  }

  @Override
  public Holder fields() {
    return new RealFields(entity);
  }

  @Override
  public boolean isAlive() {
    return entity.isAlive();
  }

  @Override
  public boolean isLeaving() {
    return entity.isLeaving();
  }

  @Override
  public void remove() {
    entity.remove();
  }

  @Override
  public void changeKind(Species species) {
    entity.changeKind(RealModel.kind(species));
  }

  @Override
  public void teleportTo(String dimension) {
    entity.teleportTo(dimension);
  }

  @Override
  public void attachTo(Thing mount) {
    entity.attachTo(((RealEntity) mount).entity);
  }

  @Override
  public void detach() {
    entity.detach();
  }

  @Override
  public Thing mount() {
    Entity mount = entity.mount();
    return mount == null ? null : new RealEntity(mount);
  }

  @Override
  public List<Thing> riders() {
    return entity.riders().stream().<Thing>map(RealEntity::new).toList();
  }

  @Override
  public long setTimer(int delay, Note note) {
    return entity.setTimer(delay, new RealModel.Nudge(note)).value();
  }
}
