package dev.orrery.oracle;

import dev.orrery.EntityTree;
import dev.orrery.Scores;
import dev.orrery.SharedState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Orrery's shared state, behind the program's interface. */
record RealCommons(SharedState state) implements Commons {
  @Override
  public long tick() {
    return state.tick();
  }

  @Override
  public Holder values() {
    return new RealFields(state.shared());
  }

  @Override
  public List<String> objectives() {
    return state.objectives();
  }

  @Override
  public Long score(String objective, String holder) {
    Scores scores = state.scores(objective);
    long score = scores.get(holder);
    return scores.has(holder) || score != 0 ? score : null;
  }

  @Override
  public void write(String objective, Op op, String holder, long operand) {
    Scores scores = state.scores(objective);
    switch (op) {
      case ADD -> scores.add(holder, operand);
      case SET -> scores.set(holder, operand);
      case MIN -> scores.min(holder, operand);
      case MAX -> scores.max(holder, operand);
      case RESET -> scores.reset(holder);
    }
  }

  @Override
  public int size(String objective) {
    return state.scores(objective).size();
  }

  @Override
  public List<Map.Entry<String, Long>> ranking(String objective, boolean highestFirst, int count) {
    Scores scores = state.scores(objective);
    return (highestFirst ? scores.top(count) : scores.bottom(count))
        .stream().map(entry -> Map.entry(entry.holder(), entry.score())).toList();
  }

  @Override
  public int rank(String objective, String holder) {
    return state.scores(objective).rank(holder);
  }

  @Override
  public long total(String objective, String team) {
    return state.scores(objective).teamTotal(team);
  }

  @Override
  public List<String> teams() {
    return state.teams().names();
  }

  @Override
  public String teamOf(String holder) {
    return state.teams().teamOf(holder).orElse(null);
  }

  @Override
  public List<String> members(String team) {
    return state.teams().members(team);
  }

  @Override
  public List<Map.Entry<String, Long>> entries(Store store) {
    List<Map.Entry<String, Long>> entries = new ArrayList<>();
    map(store).forEach((key, value) -> entries.add(Map.entry(key, value)));
    if (entries.size() != map(store).size()) {
      entries.add(Map.entry("but its size is", (long) map(store).size()));
    }
    return entries;
  }

  @Override
  public Long get(Store store, String key) {
    return map(store).get(key);
  }

  @Override
  public Long put(Store store, String key, Long value) {
    return value == null ? map(store).remove(key) : map(store).put(key, value);
  }

  @Override
  public Thing stowed(String slot) {
    EntityTree tree = state.storage(RealModel.TREES).get(slot);
    return tree == null ? null : new RealEntity(tree.root());
  }

  private Map<String, Long> map(Store store) {
    return state.storage(RealModel.storage(store));
  }
}
