package dev.orrery.internal.shared;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Model;
import dev.orrery.Storage;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.score.Scoreboard;
import dev.orrery.internal.shared.SharedTracker.SharedChanges;
import dev.orrery.internal.state.ChecksumContext;
import dev.orrery.internal.state.StatePart;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds replicas of shared state to their source, under random writes, removals and rollbacks. */
class SharedTrackerTest {
  private static final Storage<String> NOTES = Storage.of("notes", String.class);
  private static final ModelDef MODEL =
      (ModelDef)
          Model.builder()
              .sharedStorage(NOTES)
              .objectives("gold")
              .dimension("home", d -> {})
              .build();

  private final SharedStore source = new SharedStore(MODEL);
  private final SharedTracker tracker = new SharedTracker(source);

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4})
  void aReplicaThatJoinsAtAnyTimeFollowsItsSourceWhileAChecksumReadsItToo(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    List<SharedStore> replicas = new ArrayList<>();
    ChecksumContext context = new ChecksumContext((sort, name) -> true, Object::hashCode, () -> {});
    LongSupplier checksum = source.contents.parts.checksum(context);
    for (int round = 0; round < 200; round++) {
      UndoLog undo = new UndoLog();
      random.ints(random.nextInt(40), 0, 60).forEach(key -> change("key " + key, random, undo));
      if (round % 40 == 0) {
        replicate(replicas);
        replicas.add(new SharedStore(MODEL));
        tracker.whole().applyTo(replicas.get(replicas.size() - 1));
      }
      if (random.nextBoolean()) {
        replicate(replicas);
      }
      if (random.nextInt(3) == 0) {
        undo.rollBackTo(0);
      }
      if (random.nextBoolean()) {
        assertThat(checksum.getAsLong())
            .isEqualTo(source.freeze().thaw().contents.parts.checksum(context).getAsLong());
      }
      replicate(replicas);
    }
  }

  @Test
  void onlyTheRowsThatWereWrittenAreSent() {
    IntStream.range(0, 1000).forEach(key -> source.storage(NOTES).put("key " + key, "old", null));
    tracker.take();
    assertThat(tracker.take()).isNull();

    source.storage(NOTES).put("key 7", "new", null);

    assertThat(tracker.take().rows())
        .singleElement()
        .satisfies(rows -> assertThat(rows.delta().keys()).containsExactly("key 7"));
  }

  private void change(String key, SplittableRandom random, UndoLog undo) {
    Scoreboard board = source.scoreboard;
    boolean removes = random.nextInt(5) < 2;
    source.storage(NOTES).put(key, removes ? null : "note " + random.nextInt(), undo);
    if (!board.objectives().contains("gold")) {
      board.addObjective("gold", undo);
    } else if (random.nextInt(100) == 0) {
      board.removeObjective("gold", undo);
    } else {
      board.scores("gold").put(key, removes ? null : (Object) random.nextLong(), undo);
    }
  }

  private void replicate(List<SharedStore> replicas) {
    SharedChanges changes = tracker.take();
    for (SharedStore replica : replicas) {
      if (changes != null) {
        changes.applyTo(replica);
      }
      assertThat(entriesOf(replica)).isEqualTo(entriesOf(source));
    }
  }

  /** It finds each entry by its key, so that a wrong index shows too. */
  private static Map<String, Object> entriesOf(SharedStore shared) {
    Map<String, Object> entries = new TreeMap<>();
    for (StatePart part : shared.allParts()) {
      part.tables()
          .forEach(
              (name, table) -> {
                entries.put(name, table.size());
                IntStream.range(0, 60)
                    .forEach(key -> entries.put(name + key, table.get("key " + key)));
              });
    }
    return entries;
  }
}
