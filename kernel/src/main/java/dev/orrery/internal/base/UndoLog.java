package dev.orrery.internal.base;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * The steps that undo one command, or one of the host's messages. Each piece of state that is
 * touched adds its own steps.
 */
public final class UndoLog {
  public final CopyPolicy copies = new CopyPolicy(this);

  private final boolean forMessages;
  private final List<Runnable> steps = new ArrayList<>();
  private final List<Supplier<Runnable>> savers = new ArrayList<>();
  private final List<Runnable> releases = new ArrayList<>();
  private final List<Runnable> heldBack = new ArrayList<>(0);

  /** A log for one command. */
  public UndoLog() {
    this(false);
  }

  private UndoLog(boolean forMessages) {
    this.forMessages = forMessages;
  }

  /** A log for a series of messages, with {@link #commitAndContinue} after each. */
  public static UndoLog forMessages() {
    return new UndoLog(true);
  }

  public boolean isForMessages() {
    return forMessages;
  }

  /** Adds an undo step. A rollback runs the steps in reverse order. */
  public void onRollback(Runnable step) {
    steps.add(step);
  }

  /** Saves state now, and at each {@link #commitAndContinue}. The saver returns the undo step. */
  public void save(Supplier<Runnable> saver) {
    savers.add(saver);
    steps.add(saver.get());
  }

  /** Adds an action that detaches some state from this log, for {@link #end} to run. */
  public void onEnd(Runnable release) {
    releases.add(release);
  }

  /** Detaches all state from this log, and returns a savepoint for {@link #rollBackTo}. */
  public int end() {
    for (int i = 0; i < releases.size(); i++) {
      releases.get(i).run();
    }
    releases.clear();
    savers.clear();
    copies.restart();
    return steps.size();
  }

  /** Undoes all after a savepoint. It detaches all state first, so that no undo step is logged. */
  public void rollBackTo(int point) {
    end();
    while (steps.size() > point) {
      steps.remove(steps.size() - 1).run();
    }
  }

  /** Detaches all state, and drops all steps without running them. It allocates nothing. */
  public void discard() {
    end();
    steps.clear();
    heldBack.clear();
    copies.discardSpares();
  }

  /** Holds back what cannot be undone until the command or the message has succeeded. */
  public void onCommit(Runnable action) {
    heldBack.add(action);
    onRollback(() -> heldBack.remove(heldBack.size() - 1));
  }

  /** Runs the actions of {@link #onCommit}. For a command, call {@link #end} first. */
  public void commit() {
    heldBack.forEach(Runnable::run);
  }

  /** Commits, and goes on logging. That is far cheaper than attaching all state to a new log. */
  public void commitAndContinue() {
    commit();
    heldBack.clear();
    steps.clear();
    copies.restart();
    for (int i = 0; i < savers.size(); i++) {
      steps.add(savers.get(i).get());
    }
  }
}
