package dev.orrery.internal.scheduler;

import dev.orrery.ValueList;
import dev.orrery.internal.failure.Failures;
import dev.orrery.internal.job.Extension.Attachment;
import dev.orrery.internal.state.Contents;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One dimension's attachments. Only the thread that has the dimension may use them. */
public final class Attachments {
  private final JobScheduler scheduler;
  private List<Attachment> all = List.of();

  public Attachments(JobScheduler scheduler) {
    this.scheduler = scheduler;
  }

  /** The attachments in the order in which they were made. The list does not change. */
  public List<Attachment> all() {
    return all;
  }

  /** The attachment of a class and a key, which is made if there is none. */
  public <A extends Attachment> A get(Class<A> type, String key, Supplier<A> maker) {
    for (int i = 0; i < all.size(); i++) {
      if (type.isInstance(all.get(i)) && all.get(i).key().equals(key)) {
        return type.cast(all.get(i));
      }
    }
    A made = maker.get();
    if (!scheduler.register(made)) {
      Failures.closeQuietly(made::close);
      throw Failures.closed();
    }
    all = Stream.concat(all.stream(), Stream.of(made)).toList();
    return made;
  }

  /** The restored states that no attachment has taken, and then the state of each attachment. */
  public ValueList<Attachment.State> states(Contents live) {
    if (all.isEmpty()) {
      return live.attachmentStates;
    }
    List<Attachment.State> states = new ArrayList<>(live.attachmentStates);
    for (Attachment attachment : all) {
      Attachment.State state = attachment.state();
      if (state != null) {
        states.add(state);
      }
    }
    return ValueList.copyOf(states);
  }

  /** Discards the attachments that the end of the world has not closed. */
  public void close() {
    for (Attachment attachment : all) {
      if (scheduler.unregister(attachment)) {
        Failures.closeQuietly(attachment::discard);
      }
    }
    all = List.of();
  }
}
