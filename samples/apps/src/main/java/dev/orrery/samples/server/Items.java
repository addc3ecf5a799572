package dev.orrery.samples.server;

import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.RefusedException;
import dev.orrery.ValueField;
import dev.orrery.ValueMap;
import java.util.List;
import java.util.stream.Collectors;

/** What a player carries: how many of each item, and no entry for none. */
record Items(ValueMap<String, Long> counts) {
  static final String BONE = "bone";
  static final String GEM = "gem";
  static final String ORE = "ore";
  static final String STONE = "stone";
  static final List<String> ALL = List.of(BONE, GEM, ORE, STONE);

  static final ValueField<Items> CARRIED =
      Field.ofValue("items", Items.class, new Items(ValueMap.of()));

  /** Some of one item. */
  record Stack(String item, int count) {
    static final int MAX_COUNT = 1000;

    Stack {
      Language.require(ALL.contains(item), "ITEM must be one of " + String.join(", ", ALL));
      Language.require(count >= 1 && count <= MAX_COUNT, "COUNT must be from 1 to " + MAX_COUNT);
    }

    @Override
    public String toString() {
      return item + ":" + count;
    }
  }

  static void give(Entity player, Stack stack) {
    add(player, stack.item, stack.count);
  }

  /** Refuses the request under way if the player has too few. */
  static void take(Entity player, Stack stack) {
    add(player, stack.item, -stack.count);
  }

  private static void add(Entity player, String item, long more) {
    ValueMap<String, Long> counts = player.get(CARRIED).counts;
    long count = counts.getOrDefault(item, 0L) + more;
    if (count < 0) {
      throw new RefusedException(player.get(Players.NAME) + " has too little " + item);
    }
    player.set(CARRIED, new Items(count == 0 ? counts.without(item) : counts.with(item, count)));
  }

  @Override
  public String toString() {
    return ALL.stream()
        .filter(counts::containsKey)
        .map(item -> item + ":" + counts.get(item))
        .collect(Collectors.joining(","));
  }
}
