package dev.orrery.oracle;

import java.util.List;
import java.util.function.Supplier;

/** What hooks or commands saw in one tick, kept in the world so that it is compared too. */
record Journal(Holder holder, long tick) {
  void note(Object seen) {
    if (!holder.get(Column.JOURNAL_TICK).equals(tick)) {
      holder.set(Column.JOURNAL_TICK, tick);
      holder.editList(Column.JOURNAL, null, (list, none) -> list.clear());
    }
    holder.editList(Column.JOURNAL, String.valueOf(seen), List::add);
  }

  /** For calls that may be refused: both sides must refuse the same ones, in the same way. */
  void attempt(String what, Runnable call) {
    ask(
        what,
        () -> {
          call.run();
          return "done";
        });
  }

  /** As {@link #attempt}, for a call with an answer. */
  void ask(String what, Supplier<Object> call) {
    try {
      note(what + ": " + call.get());
    } catch (PlannedFailure e) {
      throw e;
    } catch (IllegalStateException | IllegalArgumentException e) {
      note(what + " threw " + e.getClass().getSimpleName());
    }
  }

  int digest() {
    return holder.get(Column.JOURNAL).hashCode();
  }
}
