package dev.orrery.cluster.internal.shard;

import dev.orrery.cluster.internal.protocol.Update;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.dimension.Directory;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.score.Scoreboard;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.persistence.internal.encode.SharedCell;
import java.lang.reflect.Array;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** A node's copy of what every dimension may read. It changes only between rounds. */
public final class Replica {
  public final Directory directory = new Directory();
  public final SharedStore shared;

  private final Map<Integer, Integer> nodeByOrdinal = new HashMap<>();
  private volatile List<Update.Member> nodes = List.of();

  Replica(ModelDef model) {
    shared = new SharedStore(model);
  }

  /** Those of the term, by number. Any thread may ask. */
  public List<Update.Member> nodes() {
    return nodes;
  }

  /** The number of the node that holds a dimension. */
  public int nodeOf(int ordinal) {
    return Objects.requireNonNull(nodeByOrdinal.get(ordinal));
  }

  void apply(Update update) {
    nodes = Objects.requireNonNullElse(update.nodes(), nodes);
    update.unlisted().forEach(name -> unlistUnless(name, -1));
    update
        .listed()
        .forEach(placed -> unlistUnless(placed.listing().name(), placed.listing().ordinal()));
    for (Update.Placed placed : update.listed()) {
      directory.put(placed.listing());
      nodeByOrdinal.put(placed.listing().ordinal(), placed.node());
    }
    if (update.shared() != null) {
      apply(update.shared());
    }
  }

  private void unlistUnless(String name, int ordinal) {
    Directory.Listing known = directory.find(name);
    if (known != null && known.ordinal() != ordinal) {
      directory.remove(name);
      nodeByOrdinal.remove(known.ordinal());
    }
  }

  private void apply(Update.SharedChanges changes) {
    for (SharedCell value : changes.values()) {
      Array.set(
          shared.contents.variables.rows.blockOf(0).writable(value.field().column()),
          0,
          value.cell());
    }
    changes
        .stored()
        .forEach(entry -> shared.storage(entry.storage()).put(entry.key(), entry.stored(), null));
    Scoreboard board = shared.scoreboard;
    List<String> wanted = changes.objectives();
    if (wanted != null) {
      Set<String> before = Set.copyOf(board.objectives());
      Set<String> after = Set.copyOf(wanted);
      UndoLog unused = new UndoLog();
      before.stream()
          .filter(name -> !after.contains(name))
          .forEach(name -> board.removeObjective(name, unused));
      after.stream()
          .filter(name -> !before.contains(name))
          .forEach(name -> board.addObjective(name, unused));
    }
    changes.scores().forEach(scores -> apply(scores, board.scores(scores.table())));
    if (changes.teams() != null) {
      apply(changes.teams(), board.teams);
    }
    changes
        .members()
        .forEach(member -> board.teamByHolder.put(member.holder(), member.team(), null));
  }

  private static void apply(Update.Numbers changes, KeyedRows rows) {
    (changes.isWhole() ? rows.keys().toList() : changes.removed())
        .forEach(key -> rows.put(key, null, null));
    for (int i = 0; i < changes.numbers().length; i++) {
      rows.put(changes.keys().get(i), changes.numbers()[i], null);
    }
  }
}
