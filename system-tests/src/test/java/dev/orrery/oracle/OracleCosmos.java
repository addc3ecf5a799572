package dev.orrery.oracle;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/** What a command can do to the oracle's world: rules 32 to 36. */
record OracleCosmos(OracleWorld world) implements Cosmos {
  static void require(boolean nameOrIdIsRight) {
    if (!nameOrIdIsRight) {
      throw new IllegalArgumentException("It is not there, or is taken");
    }
  }

  @Override
  public Commons commons() {
    return new OracleCommons(world, null);
  }

  @Override
  public Answer run(Order order) {
    try {
      return runPart(order);
    } catch (RuntimeException e) {
      throw world.commands.doom(e);
    }
  }

  @Override
  public Answer attempt(Order order) {
    return world.commands.attempt(order);
  }

  private Answer runPart(Order order) {
    if (order.sort() == Order.Sort.SCRIPT) {
      return world.program.script(this, order);
    }
    OracleEntity subject = order.sort() == Order.Sort.CALL ? entity(order.entity()) : null;
    OracleDimension at = subject == null ? world.dimension(order.dimension()) : subject.home;
    world.coverage.countIf(at.hasFailed(), Feature.WORK_IN_QUARANTINE);
    Answer[] answer = {null};
    work(at, () -> answer[0] = world.program.work(at, subject, order));
    return answer[0];
  }

  @Override
  public List<String> dimensionNames() {
    return List.copyOf(world.dimensions.keySet());
  }

  @Override
  public void addDimension(String name, Note creation) {
    require(!world.dimensions.containsKey(name));
    world.coverage.count(creation == null ? Feature.DIMENSION_ADDED : Feature.DIMENSION_FOUNDED);
    world.coverage.countIf(world.removed.contains(name), Feature.NAME_USED_AGAIN);
    OracleDimension added = world.add(name, creation);
    world.events.add(null, "added " + name + " " + added.type());
    world.create(added, creation);
    world.shared.applyWrites();
  }

  @Override
  public void removeDimension(String name, Eviction eviction, String destination) {
    OracleDimension at = world.dimension(name);
    boolean inhabited = at.count(Selector.EVERYTHING) > 0;
    if (eviction == Eviction.MOVE) {
      require(world.dimensions.containsKey(destination));
      work(at, () -> at.forEach(Selector.EVERYTHING, thing -> evict(thing, destination)));
    }
    if (eviction != Eviction.DISCARD && at.count(Selector.EVERYTHING) > 0) {
      world.coverage.count(Feature.RESIDENT_LEFT);
      RuntimeException left = new IllegalStateException("A resident is left");
      throw eviction == Eviction.MOVE ? world.commands.doom(left) : left;
    }
    if (inhabited || eviction == Eviction.NONE) {
      world.coverage.count(eviction);
    }
    world.coverage.countIf(at.hasFailed(), Feature.REMOVED_IN_QUARANTINE);
    world.stop(at);
    world.shared.applyWrites();
    endResidents(at);
    world.coverage.countIf(!at.inbox.isEmpty(), Feature.REMOVED_WITH_MAIL);
    world.coverage.countIf(at.pendingJobs() > 0, Feature.JOB_LOSES_ITS_DIMENSION);
    at.jobs.cancelAll(job -> true);
    world.dimensions.remove(name);
    world.removed.add(name);
    world.events.add(null, "removed " + name);
  }

  @Override
  public boolean isQuarantined(String dimension) {
    return world.dimension(dimension).hasFailed();
  }

  @Override
  public boolean resume(String dimension) {
    OracleDimension at = world.dimension(dimension);
    boolean resumed = at.resume();
    if (resumed && !at.started) {
      world.coverage.count(Feature.STARTED_ON_RESUMING);
      world.start(at);
      world.shared.applyWrites();
    }
    return resumed;
  }

  @Override
  public String locate(long id) {
    OracleEntity entity = world.find(id);
    return entity == null ? null : entity.home.name();
  }

  @Override
  public String teleport(long id, String destination) {
    OracleEntity root = entity(id);
    world.coverage.count(root.isLeaving() ? Feature.INTENT_OVERRULED : Feature.WORLD_TELEPORT);
    root.home.wake();
    OracleTrip trip = world.travel.depart(root, destination);
    finishWork(root.home);
    return trip.cause == null ? null : trip.refusal();
  }

  @Override
  public void takeOut(long id, String slot) {
    OracleEntity root = entity(id);
    world.coverage.count(Feature.TREE_TAKEN_OUT);
    root.home.wake();
    world.shared.trees.put(slot, new OracleTrip(root, null));
    finishWork(root.home);
  }

  @Override
  public void putBack(String slot, String dimension) {
    world.shared.trees.get(slot).putBack(world.dimension(dimension));
    world.dimension(dimension).wake();
  }

  @Override
  public void addObjective(String name) {
    require(world.shared.scores.putIfAbsent(name, new TreeMap<>()) == null);
    world.coverage.count(Feature.OBJECTIVE_ADDED);
  }

  @Override
  public void removeObjective(String name) {
    require(world.shared.scores.remove(name) != null);
    world.coverage.count(Feature.OBJECTIVE_REMOVED);
  }

  @Override
  public void addTeam(String name) {
    require(!world.shared.teams.contains(name));
    world.shared.teams.add(name);
  }

  @Override
  public void removeTeam(String name) {
    require(world.shared.teams.remove(name));
    world.coverage.countIf(
        world.shared.teamOf.values().removeIf(name::equals), Feature.TEAM_DISBANDED);
  }

  @Override
  public void joinTeam(String team, String holder) {
    require(world.shared.teams.contains(team));
    world.coverage.count(Feature.TEAM_JOINED);
    world.shared.teamOf.put(holder, team);
  }

  @Override
  public boolean leaveTeam(String holder) {
    boolean left = world.shared.teamOf.remove(holder) != null;
    world.coverage.countIf(left, Feature.TEAM_LEFT);
    return left;
  }

  @Override
  public long setTimer(int delay, int period, Order order) {
    return world.commands.setTimer(delay, period, order);
  }

  @Override
  public boolean cancelTimer(long id) {
    return world.commands.cancelTimer(id);
  }

  @Override
  public void send(String dimension, Note note) {
    world.send(dimension, note);
  }

  @Override
  public void emit(Note note) {
    world.events.add(null, note.toString());
  }

  @Override
  public void stir() {}

  private void endResidents(OracleDimension at) {
    List<OracleEntity> ending = new ArrayList<>();
    at.forEach(Selector.EVERYTHING, thing -> ending.add((OracleEntity) thing));
    ending.removeIf(thing -> !at.hasEndHook(thing));
    if (!ending.isEmpty()) {
      ending.forEach(thing -> thing.endsWithDimension = true);
      work(at, () -> ending.forEach(Thing::remove));
      endResidents(at);
    }
  }

  private void evict(Thing thing, String destination) {
    if (thing.mount() == null) {
      world.travel.depart((OracleEntity) thing, destination);
    }
  }

  private void work(OracleDimension at, Runnable body) {
    at.run(Hook.WORK, body);
    finishWork(at);
  }

  private void finishWork(OracleDimension at) {
    at.finishHook();
    world.shared.applyWrites();
    world.travel.settle(world.shared::applyWrites);
    world.travel.announce();
  }

  private OracleEntity entity(long id) {
    OracleEntity entity = world.find(id);
    require(entity != null);
    return entity;
  }
}
