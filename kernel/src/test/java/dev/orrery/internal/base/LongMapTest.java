package dev.orrery.internal.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LongMapTest {
  @ParameterizedTest
  @ValueSource(ints = {5, 50, 5000})
  void agreesWithAHashMap(int keys) {
    SplittableRandom random = new SplittableRandom(keys);
    LongMap map = new LongMap();
    Map<Long, Long> expected = new HashMap<>();

    for (long step = 0; step < 50_000; step++) {
      long key = 1 + random.nextInt(keys);
      assertThat(map.get(key))
          .as("step %s", step)
          .isEqualTo(expected.getOrDefault(key, LongMap.ABSENT));
      if (random.nextInt(3) == 0) {
        map.remove(key);
        expected.remove(key);
      } else {
        map.put(key, step);
        expected.put(key, step);
      }
    }
  }
}
