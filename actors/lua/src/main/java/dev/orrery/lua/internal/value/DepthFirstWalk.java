package dev.orrery.lua.internal.value;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Visits nested tables depth first, with its stack on the heap, so that no depth of data can
 * overflow the thread's stack.
 *
 * @param <X> the checked exception that the callbacks may throw
 */
final class DepthFirstWalk<X extends Exception> {
  /** Visits one child, counted from 0. It calls {@link #enter} if that child has children. */
  interface Visitor<X extends Exception> {
    void visit(int index) throws X;
  }

  /** Runs after the last child of a table, and all that lies below it. */
  interface Exit<X extends Exception> {
    void run() throws X;
  }

  private final class Frame {
    final int children;
    final Visitor<X> visitor;
    final Exit<X> exit;
    int next;

    Frame(int children, Visitor<X> visitor, Exit<X> exit) {
      this.children = children;
      this.visitor = visitor;
      this.exit = exit;
    }
  }

  private final Deque<Frame> stack = new ArrayDeque<>(4);

  /** Schedules a table's children, ahead of the remaining children of the tables around it. */
  void enter(int children, Visitor<X> visitor, Exit<X> exit) {
    stack.push(new Frame(children, visitor, exit));
  }

  /** Runs the callbacks until every table that was entered has been left. */
  void run() throws X {
    for (Frame top = stack.peek(); top != null; top = stack.peek()) {
      if (top.next < top.children) {
        top.visitor.visit(top.next++);
      } else {
        stack.pop().exit.run();
      }
    }
  }
}
