package dev.orrery.lua.internal.script;

import dev.orrery.Scores;
import dev.orrery.SharedState;
import dev.orrery.lua.internal.state.Call;
import dev.orrery.lua.internal.state.Sandbox;
import dev.orrery.lua.internal.value.Table;
import dev.orrery.lua.internal.value.Text;
import java.util.function.Supplier;

/** The functions that {@code dim} and {@code world} both have. */
final class SharedFunctions {
  private final Supplier<? extends SharedState> state;

  private SharedFunctions(Supplier<? extends SharedState> state) {
    this.state = state;
  }

  static void offer(
      Sandbox lua, String table, Supplier<? extends SharedState> state, Supplier<Lexicon> lexicon) {
    SharedFunctions shared = new SharedFunctions(state);
    lua.offer(table + ".tick", call -> call.giveNumber((double) state.get().tick()));
    lua.offer(
        table + ".shared",
        call -> call.give(FieldValues.read(state.get().shared(), lexicon.get().sharedAt(call, 1))));
    lua.offer(
        table + ".score", call -> call.giveNumber((double) shared.scores(call).get(holder(call))));
    lua.offer(table + ".add_score", call -> shared.scores(call).add(holder(call), amount(call)));
    lua.offer(table + ".set_score", call -> shared.scores(call).set(holder(call), amount(call)));
    lua.offer(table + ".min_score", call -> shared.scores(call).min(holder(call), amount(call)));
    lua.offer(table + ".max_score", call -> shared.scores(call).max(holder(call), amount(call)));
    lua.offer(table + ".reset_score", call -> shared.scores(call).reset(holder(call)));
    lua.offer(table + ".top_scores", shared::top);
  }

  private void top(Call call) {
    Scores scores = scores(call);
    Table list = new Table();
    for (Scores.Entry entry : scores.top(call.count(2, "the count"))) {
      list.array.add(
          new Table()
              .put("holder", Text.toLua(entry.holder()))
              .put("score", (double) entry.score()));
    }
    call.charge(scores.size());
    call.give(list);
  }

  private Scores scores(Call call) {
    return state.get().scores(call.text(1, "the objective"));
  }

  private static String holder(Call call) {
    return call.text(2, "the holder");
  }

  private static long amount(Call call) {
    return call.whole(3, "a score");
  }
}
