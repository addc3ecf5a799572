package dev.orrery.lua.internal.script;

import dev.orrery.Scores;
import dev.orrery.SharedState;
import dev.orrery.lua.internal.sandbox.HostCall;
import dev.orrery.lua.internal.sandbox.Sandbox;
import dev.orrery.lua.internal.value.LuaStrings;
import dev.orrery.lua.internal.value.LuaTable;
import java.util.function.Supplier;

/** The functions that {@code dim} and {@code world} both have. */
record SharedFunctions(Supplier<? extends SharedState> state, Supplier<ModelIndex> index) {
  void register(Sandbox lua, String table) {
    lua.register(table + ".tick", call -> call.pushNumber((double) state.get().tick()));
    lua.register(
        table + ".shared",
        call -> call.push(FieldValues.read(state.get().shared(), index.get().sharedAt(call, 1))));
    lua.register(
        table + ".score", call -> call.pushNumber((double) scores(call).get(holder(call))));
    lua.register(table + ".add_score", call -> scores(call).add(holder(call), amount(call)));
    lua.register(table + ".set_score", call -> scores(call).set(holder(call), amount(call)));
    lua.register(table + ".min_score", call -> scores(call).min(holder(call), amount(call)));
    lua.register(table + ".max_score", call -> scores(call).max(holder(call), amount(call)));
    lua.register(table + ".reset_score", call -> scores(call).reset(holder(call)));
    lua.register(table + ".top_scores", this::top);
  }

  private void top(HostCall call) {
    Scores scores = scores(call);
    LuaTable list = new LuaTable();
    for (Scores.Entry entry : scores.top(call.integer(2, "the count"))) {
      list.array.add(
          new LuaTable()
              .put("holder", LuaStrings.toLua(entry.holder()))
              .put("score", (double) entry.score()));
    }
    call.charge(scores.size());
    call.push(list);
  }

  private Scores scores(HostCall call) {
    return state.get().scores(call.text(1, "the objective"));
  }

  private static String holder(HostCall call) {
    return call.text(2, "the holder");
  }

  private static long amount(HostCall call) {
    return call.whole(3, "a score");
  }
}
