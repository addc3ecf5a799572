package dev.orrery.oracle;

import java.math.BigInteger;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The oracle's shared state as a dimension sees it, or for null, as a command does. */
record OracleCommons(OracleWorld world, OracleDimension viewer) implements Commons {
  @Override
  public long tick() {
    return world.tick();
  }

  @Override
  public Holder values() {
    return world.shared.values;
  }

  @Override
  public List<String> objectives() {
    return List.copyOf(world.shared.scores.keySet());
  }

  @Override
  public Long score(String objective, String holder) {
    Long score = scores(objective).get(holder);
    for (OracleShared.ScoreWrite write : world.shared.writes) {
      if (write.objective().equals(objective) && write.holder().equals(holder)) {
        boolean own = write.writer() == viewer;
        world.coverage.count(own ? Feature.OWN_SCORE_READ : Feature.OTHERS_SCORE_HIDDEN);
        score = own ? write.applyTo(score) : score;
      }
    }
    return score;
  }

  @Override
  public void write(String objective, Op op, String holder, long operand) {
    scores(objective);
    world.coverage.count(op);
    world.shared.writes.add(new OracleShared.ScoreWrite(viewer, objective, op, holder, operand));
    if (viewer == null) {
      world.shared.applyWrites();
    } else {
      world.coverage.count("score", viewer.hook());
    }
  }

  @Override
  public int size(String objective) {
    return scores(objective).size();
  }

  @Override
  public List<Map.Entry<String, Long>> ranking(String objective, boolean highestFirst, int count) {
    Comparator<Map.Entry<String, Long>> lowestFirst = Map.Entry.comparingByValue();
    // The sort is stable, and the names are in order.
    return copy(scores(objective)).stream()
        .sorted(highestFirst ? lowestFirst.reversed() : lowestFirst)
        .limit(count)
        .toList();
  }

  @Override
  public int rank(String objective, String holder) {
    Long own = scores(objective).get(holder);
    return own == null
        ? 0
        : 1 + (int) scores(objective).values().stream().filter(s -> s > own).count();
  }

  @Override
  public long total(String objective, String team) {
    return OracleShared.clamp(
        members(team).stream()
            .map(holder -> BigInteger.valueOf(scores(objective).getOrDefault(holder, 0L)))
            .reduce(BigInteger.ZERO, BigInteger::add));
  }

  @Override
  public List<String> teams() {
    return world.shared.teams.stream().sorted().toList();
  }

  @Override
  public String teamOf(String holder) {
    return world.shared.teamOf.get(holder);
  }

  @Override
  public List<String> members(String team) {
    return world.shared.teamOf.keySet().stream().filter(h -> team.equals(teamOf(h))).toList();
  }

  @Override
  public List<Map.Entry<String, Long>> entries(Store store) {
    return copy(visible(store));
  }

  @Override
  public Long get(Store store, String key) {
    return visible(store).get(key);
  }

  @Override
  public Long put(Store store, String key, Long value) {
    if (viewer != null && store != Store.OWN) {
      if (!isHome(store)) {
        throw new IllegalStateException("It takes a command");
      }
      world.shared.drafts.computeIfAbsent(store, s -> new TreeMap<>(world.shared.stores.get(s)));
    }
    world.coverage.count(viewer == null ? "command stores" : "hook stores", store);
    return value == null ? visible(store).remove(key) : visible(store).put(key, value);
  }

  @Override
  public Thing stowed(String slot) {
    OracleTrip tree = world.shared.trees.get(slot);
    return tree == null ? null : tree.preview(tree.source);
  }

  private Map<String, Long> visible(Store store) {
    if (store == Store.OWN) {
      return viewer.storage;
    }
    Map<String, Long> draft = world.shared.drafts.get(store);
    world.coverage.countIf(draft != null && !isHome(store), Feature.HOME_WRITE_HIDDEN);
    return draft != null && isHome(store) ? draft : world.shared.stores.get(store);
  }

  private boolean isHome(Store store) {
    return viewer != null && viewer.name().equals(store.home);
  }

  private Map<String, Long> scores(String objective) {
    OracleCosmos.require(world.shared.scores.containsKey(objective));
    return world.shared.scores.get(objective);
  }

  private static List<Map.Entry<String, Long>> copy(Map<String, Long> map) {
    return map.entrySet().stream().map(Map.Entry::copyOf).toList();
  }
}
