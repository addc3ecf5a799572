package dev.orrery.oracle;

import java.util.ArrayList;
import java.util.List;

/** One stay of an entity in one of the oracle's dimensions. A teleport makes another. */
final class OracleEntity implements Thing {
  final OracleDimension home;
  private final Coverage coverage;
  private final long id;
  private final OracleFields fields;
  private final List<OracleEntity> riders = new ArrayList<>();
  private Species species;
  private OracleEntity mount;
  private boolean alive = true;

  // What its end hook is told.
  boolean endsWithDimension;
  private OracleEntity lastMount;
  private List<Thing> lastRiders = List.of();

  /** Whether its removal or teleport is waiting for a slice loop. */
  private boolean setToLeave;

  OracleEntity(OracleDimension home, long id, Species species) {
    this.home = home;
    this.id = id;
    this.species = species;
    coverage = home.coverage;
    fields = new OracleFields(species.columns, coverage);
  }

  @Override
  public long id() {
    return id;
  }

  @Override
  public Species species() {
    return species;
  }

  @Override
  public OracleFields fields() {
    return fields;
  }

  @Override
  public boolean isAlive() {
    return alive;
  }

  @Override
  public boolean isLeaving() {
    return setToLeave || home.intents.containsKey(this);
  }

  @Override
  public void remove() {
    requireChangeable();
    setToLeave = true;
    home.population.change(
        this,
        () -> {
          coverage.count(Feature.REMOVE);
          setToLeave = false;
          lastMount = mount;
          lastRiders = riders();
          if (home.hasEndHook(this)) {
            home.ended.add(this);
          }
          detach();
          List.copyOf(riders).forEach(OracleEntity::detach);
          home.timers.takeThoseOf(this);
          endStay();
        });
  }

  @Override
  public void changeKind(Species next) {
    requireChangeable();
    home.population.change(
        this,
        () -> {
          if (next == species) {
            return;
          }
          coverage.count(Feature.CHANGE_KIND);
          home.population.vacate(this);
          species = next;
          fields.reshape(next.columns);
          home.population.append(this);
        });
  }

  @Override
  public void teleportTo(String dimension) {
    requireChangeable();
    if (isLeaving()) {
      throw new IllegalStateException("It has an intent");
    }
    coverage.count("teleport", home.hook());
    setToLeave = true;
    home.population.change(
        this,
        () -> {
          setToLeave = false;
          home.teleport(this, dimension);
        });
  }

  @Override
  public void attachTo(Thing next) {
    for (Thing below = next; below != null; below = below.mount()) {
      if (below == this) {
        coverage.count(Feature.ATTACH_CYCLE);
        throw new IllegalArgumentException("It would ride on itself");
      }
    }
    coverage.count(Feature.ATTACH);
    detach();
    mount = (OracleEntity) next;
    mount.riders.add(this);
  }

  @Override
  public void detach() {
    if (mount != null) {
      coverage.count(Feature.DETACH);
      mount.riders.remove(this);
      mount = null;
    }
  }

  @Override
  public OracleEntity mount() {
    return lastMount != null && lastMount.alive ? lastMount : mount;
  }

  @Override
  public List<Thing> riders() {
    return alive ? List.copyOf(riders) : lastRiders.stream().filter(Thing::isAlive).toList();
  }

  @Override
  public long setTimer(int delay, Note note) {
    coverage.count(Feature.TIMER_SET);
    return home.timers.set(home.tick() + delay, this, note);
  }

  /** This entity, then each of its riders with all that is on it. */
  List<OracleEntity> tree() {
    List<OracleEntity> tree = new ArrayList<>(List.of(this));
    riders.forEach(rider -> tree.addAll(rider.tree()));
    return tree;
  }

  void endStay() {
    alive = false;
    coverage.countIf(home.intents.remove(this) != null, Feature.INTENT_LAPSES);
    home.population.forget(this);
  }

  private void requireChangeable() {
    coverage.countIf(alive && setToLeave, Feature.SECOND_CHANGE_THROWS);
    if (!alive || setToLeave) {
      throw new IllegalStateException("It is gone, or set to leave");
    }
  }
}
