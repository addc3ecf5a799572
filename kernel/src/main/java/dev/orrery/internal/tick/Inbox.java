package dev.orrery.internal.tick;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The messages that wait for one dimension's next tick. */
final class Inbox {
  private List<Record> messages;

  /** Whether a snapshot or a task has the list too, so that it must be copied to be changed. */
  private boolean shared = true;

  Inbox(List<Record> messages) {
    this.messages = messages;
  }

  int size() {
    return messages.size();
  }

  void add(Record message) {
    if (shared) {
      messages = new ArrayList<>(messages);
      shared = false;
    }
    messages.add(message);
  }

  /** Puts back messages that were taken, ahead of any that came since. */
  void putBack(List<Record> unread) {
    messages = Stream.concat(unread.stream(), messages.stream()).toList();
    shared = true;
  }

  /** The messages, as a list that will not change. */
  List<Record> share() {
    shared = true;
    return messages;
  }

  List<Record> take() {
    List<Record> taken = share();
    messages = List.of();
    return taken;
  }
}
