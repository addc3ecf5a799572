package dev.orrery.samples.bench;

import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.Scores;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Param;

/**
 * A whole tick of additions to scores, its boundary included, against {@code
 * ConcurrentHashMap.merge} on the same keys. Both run on one thread, so the map meets no
 * contention.
 */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and calls open.
public class ScoreDuel extends Duel {
  static final int TICKS = 1;
  private static final String OBJECTIVE = "points";

  /** Each of 10,000 holders once in a tick, and not 100,000 additions among 1,000 holders. */
  @Param("false")
  public boolean once;

  /** With {@code once}: only 1,000 holders, so that the map stays in the nearest caches. */
  @Param("false")
  public boolean few;

  /** 100,000 additions among a million holders. */
  @Param("false")
  public boolean million;

  private final Map<String, Long> map = new ConcurrentHashMap<>();
  private String[] keys;
  private LocalSimulation world;
  private long merges;

  @Override
  public void open() {
    List<String> holders = holders(million ? 1_000_000 : once && !few ? 10_000 : 1000);
    Random random = new Random(1);
    List<String> written =
        new ArrayList<>(
            once
                ? holders
                : random.ints(100_000, 0, holders.size()).mapToObj(holders::get).toList());
    Collections.shuffle(written, random);
    keys = written.toArray(String[]::new);
    holders.forEach(holder -> map.put(holder, 0L));
    world = scoring(holders, keys);
  }

  static List<String> holders(int count) {
    return IntStream.range(0, count).mapToObj(number -> "player-" + number).toList();
  }

  /** A world in which all holders have a score, and each tick adds 1 for each key. */
  static LocalSimulation scoring(List<String> holders, String[] keys) {
    return LocalSimulation.start(
        Model.builder()
            .objectives(OBJECTIVE)
            .dimension(
                "arena",
                d ->
                    d.onCreate(
                            dim -> holders.forEach(holder -> dim.scores(OBJECTIVE).set(holder, 0)))
                        .onTick(dim -> addAll(dim.scores(OBJECTIVE), keys)))
            .build());
  }

  static void checkTotal(LocalSimulation world, String[] keys) {
    world.close();
    Scores scores = world.snapshot().scores(OBJECTIVE);
    check(
        Arrays.stream(keys).distinct().mapToLong(scores::get).sum() == world.tick() * keys.length,
        "scores");
  }

  private static void addAll(Scores scores, String[] keys) {
    for (String key : keys) {
      scores.add(key, 1);
    }
  }

  @Override
  void ours() {
    world.step();
  }

  @Override
  void baseline() {
    for (String key : keys) {
      map.merge(key, 1L, Long::sum);
    }
    merges += keys.length;
  }

  @Override
  public void close() {
    checkTotal(world, keys);
    check(map.values().stream().mapToLong(Long::longValue).sum() == merges, "merges");
  }
}
