package dev.orrery.cluster.internal.protocol;

import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.command.BuiltIn;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.score.Scoreboard;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.persistence.internal.encode.SharedCell;
import java.lang.reflect.Array;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Changes to shared state.
 *
 * @param objectives all that there are, if that has changed
 */
@SuppressWarnings("ArrayRecordComponent") // None is ever compared.
public record SharedChanges(
    List<SharedCell> values,
    List<BuiltIn.Store> stored,
    @Nullable List<String> objectives,
    List<Numbers> scores,
    @Nullable Numbers teams,
    List<Membership> members) {

  /**
   * Changes to a table of numbers by name.
   *
   * @param isWhole whether the table has no other keys
   */
  public record Numbers(
      String table, boolean isWhole, List<String> keys, long[] numbers, List<String> removed) {}

  /** A holder's team, or with null that it has none. */
  public record Membership(String holder, @Nullable String team) {}

  /** Makes the changes in a replica. */
  public void applyTo(SharedStore shared) {
    for (SharedCell value : values()) {
      Array.set(
          shared.contents.variables.rows.blockOf(0).writable(value.field().column()),
          0,
          value.cell());
    }
    stored()
        .forEach(entry -> shared.storage(entry.storage()).put(entry.key(), entry.stored(), null));
    Scoreboard board = shared.scoreboard;
    List<String> wanted = objectives();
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
    scores().forEach(scores -> apply(scores, board.scores(scores.table())));
    if (teams() != null) {
      apply(teams(), board.teams);
    }
    members().forEach(member -> board.teamByHolder.put(member.holder(), member.team(), null));
  }

  private static void apply(Numbers changes, KeyedRows rows) {
    (changes.isWhole() ? rows.keys().toList() : changes.removed())
        .forEach(key -> rows.put(key, null, null));
    for (int i = 0; i < changes.numbers().length; i++) {
      rows.put(changes.keys().get(i), changes.numbers()[i], null);
    }
  }
}
