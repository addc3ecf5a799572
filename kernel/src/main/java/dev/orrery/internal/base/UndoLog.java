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
  private @Nullable Set<Object> copies;

  /** Adds a step, to be taken before all those added so far. */
  public void onRollback(Runnable step) {
    steps.add(step);
  }

  /** Adds what makes some state stop logging. It runs before any step, so that none is logged. */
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

  public void commit() {
    releases.forEach(Runnable::run);
  }

  public void rollBack() {
    commit();
    for (int i = steps.size() - 1; i >= 0; i--) {
      steps.get(i).run();
    }
  }
}
