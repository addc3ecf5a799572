package dev.orrery.internal.base;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * How to take back what one command, or one of the host's messages, has changed. Whatever it
 * touches adds its own steps.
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

  /** A log for a run of messages, with {@link #commitAndGoOn} after each. */
  public static UndoLog forMessages() {
    return new UndoLog(true);
  }

  public boolean isForMessages() {
    return forMessages;
  }

  /** Adds a step, to be taken before all those added so far. */
  public void onRollback(Runnable step) {
    steps.add(step);
  }

  /**
   * Has some state saved now, and again at each {@link #commitAndGoOn}. The saver gives the step
   * that puts the state back.
   */
  public void save(Supplier<Runnable> saver) {
    savers.add(saver);
    steps.add(saver.get());
  }

  /** Adds what makes some state stop logging. */
  public void onEnd(Runnable release) {
    releases.add(release);
  }

  /** Makes all state stop logging. What is tracked afresh can be put back to the point returned. */
  public int end() {
    for (int i = 0; i < releases.size(); i++) {
      releases.get(i).run();
    }
    releases.clear();
    savers.clear();
    copies.restart();
    return steps.size();
  }

  /** Ends, so that no step is logged in its turn, and undoes all that came after a point. */
  public void rollBackTo(int point) {
    end();
    while (steps.size() > point) {
      steps.remove(steps.size() - 1).run();
    }
  }

  /** Ends with no way back, and lets go of all that it holds. It allocates nothing. */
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

  /** Does what was held back. A command's log must have ended. */
  public void commit() {
    heldBack.forEach(Runnable::run);
  }

  /** Commits, and logs on from here. That is far cheaper than to track all state afresh. */
  public void commitAndGoOn() {
    commit();
    heldBack.clear();
    steps.clear();
    copies.restart();
    for (int i = 0; i < savers.size(); i++) {
      steps.add(savers.get(i).get());
    }
  }
}
