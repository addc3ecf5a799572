package dev.orrery.internal.base;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How to take back what one command has changed. Whatever it touches adds its own steps. */
public final class UndoLog {
  private final List<Runnable> steps = new ArrayList<>();
  private final List<Runnable> releases = new ArrayList<>();
  private final List<Runnable> heldBack = new ArrayList<>(0);
  private @Nullable Set<Object> copies;

  /** Adds a step, to be taken before all those added so far. */
  public void onRollback(Runnable step) {
    steps.add(step);
  }

  /** Adds what makes some state stop logging. */
  public void onEnd(Runnable release) {
    releases.add(release);
  }

  /** Notes an object that the command made, so that changes to it need no undoing. */
  public void noteCopy(Object copy) {
    copies = copies == null ? Collections.newSetFromMap(new IdentityHashMap<>()) : copies;
    copies.add(copy);
  }

  public boolean isCopy(Object object) {
    return copies != null && copies.contains(object);
  }

  /** Makes all state stop logging. What is tracked afresh can be put back to the point returned. */
  public int end() {
    releases.forEach(Runnable::run);
    releases.clear();
    copies = null;
    return steps.size();
  }

  /** Ends, so that no step is logged in its turn, and undoes all that came after a point. */
  public void rollBackTo(int point) {
    end();
    while (steps.size() > point) {
      steps.remove(steps.size() - 1).run();
    }
  }

  /** Holds back what cannot be undone until the command has succeeded. */
  public void onCommit(Runnable action) {
    heldBack.add(action);
    onRollback(() -> heldBack.remove(heldBack.size() - 1));
  }

  /** Does what was held back. The log must have ended. */
  public void commit() {
    heldBack.forEach(Runnable::run);
  }
}
