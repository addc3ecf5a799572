package dev.orrery.game;

import dev.orrery.Model;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A model's {@linkplain GameRule game rules}, by name. It is immutable. */
public final class GameRules {
  private final Map<String, GameRule<?>> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  private GameRules(List<GameRule<?>> rules) {
    for (GameRule<?> rule : rules) {
      if (byName.put(rule.name(), rule) != null) {
        throw new IllegalArgumentException("there are two game rules named " + rule.name());
      }
    }
  }

  /**
   * Gathers rules.
   *
   * @throws IllegalArgumentException if two names are equal, ignoring letter case
   */
  public static GameRules of(GameRule<?>... rules) {
    return new GameRules(List.of(rules));
  }

  /** Adds the rules to a model. */
  public void addTo(Model.Builder model) {
    byName.values().forEach(rule -> model.shared(rule.field()));
  }

  /** The rules, sorted by name. */
  public List<GameRule<?>> all() {
    return List.copyOf(byName.values());
  }

  /**
   * The rule of that name, in any letter case.
   *
   * @throws IllegalArgumentException if there is none, with the names that there are
   */
  public GameRule<?> named(String name) {
    GameRule<?> rule = byName.get(name);
    if (rule == null) {
      throw new IllegalArgumentException(
          "there is no game rule %s; there are %s"
              .formatted(
                  GameChecks.quote(name),
                  byName.isEmpty() ? "none" : String.join(", ", byName.keySet())));
    }
    return rule;
  }
}
