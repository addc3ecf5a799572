package dev.orrery;

import static dev.orrery.Worlds.BAG;
import static dev.orrery.Worlds.FRIENDS;
import static dev.orrery.Worlds.ROLES;
import static dev.orrery.Worlds.STOCK;
import static dev.orrery.Worlds.TARGET;
import static dev.orrery.Worlds.home;
import static dev.orrery.Worlds.model;
import static dev.orrery.Worlds.numbered;
import static dev.orrery.Worlds.numbers;
import static dev.orrery.Worlds.run;
import static dev.orrery.Worlds.walker;
import static dev.orrery.Worlds.walkers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.ConcurrentModificationException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ListsAndMapsTest {
  @Test
  void listsAndMapsActAsTheJdksDoAndNoSnapshotSeesALaterWrite() {
    SplittableRandom choices = new SplittableRandom(1);
    List<String> list = new ArrayList<>();
    Map<String, Integer> map = new LinkedHashMap<>();
    Consumer<Dimension> change =
        dim -> {
          long seed = choices.nextLong();
          Entity e = numbered(dim, 0);
          assertThat(change(e.get(BAG), e.get(STOCK), seed))
              .as("seed %s", seed)
              .isEqualTo(change(list, map, seed));
        };
    LocalSimulation world =
        LocalSimulation.start(
            model()
                .dimension("home", d -> d.onCreate(dim -> walker(dim, 0)).onTick(change))
                .build());
    Map<Snapshot, String> expected = new HashMap<>();

    for (int tick = 0; tick < 3000; tick++) {
      world.step();
      if (choices.nextBoolean()) {
        expected.put(world.snapshot(), list + " " + map);
      }
    }

    expected.forEach(
        (snapshot, content) -> {
          Entity e = numbered(snapshot.dimension("home"), 0);
          assertThat(e.get(BAG) + " " + e.get(STOCK)).as("%s", snapshot).isEqualTo(content);
        });
  }

  /** Makes a random change, and says what came of it, even if that was an exception. */
  private static String change(List<String> list, Map<String, Integer> map, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    String word = "w" + random.nextInt(8);
    int n = random.nextInt(6);
    List<Supplier<Object>> changes =
        List.of(
            () -> list.add(word),
            () -> list.addAll(Math.min(n, list.size()), List.of(word, "z")),
            () -> list.set(n, word),
            () -> list.remove(n),
            () -> list.remove(word),
            () -> list.removeIf(word::equals),
            () -> done(() -> list.sort(null)),
            () -> done(() -> list.subList(0, Math.min(n, list.size())).clear()),
            () -> map.put(word, n),
            () -> map.merge(word, 1, Integer::sum),
            () -> map.remove(word),
            () -> map.values().removeIf(value -> value == n),
            () -> done(() -> map.putAll(Map.of(word, n))),
            () -> done(() -> map.replaceAll((key, value) -> value + 1)),
            () -> done(() -> map.keySet().forEach(key -> map.put(key, n))));
    try {
      return changes.get(random.nextInt(changes.size())).get() + " " + list + " " + map;
    } catch (IndexOutOfBoundsException e) {
      return "out of bounds";
    }
  }

  private static String done(Runnable change) {
    change.run();
    return "done";
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void addingAKeyInALoopFailsWhetherOrNotASnapshotWasTaken(boolean snapshot) {
    LocalSimulation world =
        home(
            dim -> walker(dim, 0).get(STOCK).putAll(Map.of("a", 1, "b", 2)),
            dim -> {
              Map<String, Integer> stock = numbered(dim, 0).get(STOCK);
              stock.keySet().forEach(key -> stock.put(key + "!", 0));
            });
    world.step();
    if (snapshot) {
      world.snapshot();
    }

    assertThatThrownBy(world::step).hasCauseInstanceOf(ConcurrentModificationException.class);
  }

  @Test
  void badElementChangesNothing() {
    run(
        dim -> {
          Entity e = walker(dim, 0);
          assertThatThrownBy(() -> e.get(BAG).addAll(Arrays.asList("good", null)))
              .hasMessageContaining("\"bag\"");
          assertThatThrownBy(() -> e.get(STOCK).put("key", null)).hasMessageContaining("\"stock\"");
          assertThat(e.get(BAG)).isEmpty();
          assertThat(e.get(STOCK)).isEmpty();
        });
  }

  @Test
  void deadReferencesKeepTheirPlacesAsNull() {
    DimensionView home =
        run(
            dim -> {
              List<Entity> all = walkers(dim, 4);
              all.get(0).get(FRIENDS).addAll(all.subList(1, 4));
              all.get(0).get(ROLES).put("boss", all.get(2));
              all.get(2).remove();
              // Takes over the link that was freed.
              all.get(1).set(TARGET, walker(dim, 9));
            });

    assertThat(numbers(numbered(home, 0).get(FRIENDS))).containsExactly(1, null, 3);
    assertThat(numbered(home, 0).get(ROLES)).containsExactly(entry("boss", null));
  }

  @Test
  void loopOverAListNoticesAChangeMadeThroughAnotherGet() {
    run(
        dim -> {
          Entity e = walker(dim, 0);
          List<String> stale = e.get(BAG);
          e.get(BAG).addAll(List.of("a", "b", "c", "d"));
          assertThat(stale).containsExactly("a", "b", "c", "d");
          assertThatThrownBy(() -> e.get(BAG).forEach(item -> e.get(BAG).remove(item)))
              .isInstanceOf(ConcurrentModificationException.class);
          assertThatThrownBy(() -> e.get(BAG).forEach(item -> e.get(BAG).add(item)))
              .isInstanceOf(ConcurrentModificationException.class);
        });
  }
}
