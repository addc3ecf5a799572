package dev.orrery.internal.tick;

import dev.orrery.internal.dimension.DimensionImage;
import dev.orrery.internal.dimension.Directory;
import dev.orrery.internal.dimension.Post;
import dev.orrery.internal.model.TypeDef;
import java.util.List;

/** What the conductor keeps about one dimension. It holds none of the dimension's contents. */
public final class Seat {
  public final int ordinal;
  public final String name;
  public final TypeDef type;
  final Inbox inbox;
  boolean failed;

  // These two are the rota's.
  boolean listed;
  long idleUntil;

  /** Whether it has had its start hooks in this simulation, and not yet its stop hooks. */
  public boolean started;

  public Seat(DimensionImage image, List<Record> inbox) {
    ordinal = image.contents().ordinal;
    name = image.name();
    type = image.type();
    failed = image.quarantine() != null;
    this.inbox = new Inbox(inbox);
  }

  public int inboxSize() {
    return inbox.size();
  }

  /** The messages that wait, as a list that will not change. */
  public List<Record> messages() {
    return inbox.share();
  }

  Directory.Listing listing() {
    return new Directory.Listing(ordinal, name, type, failed, failed && inbox.size() >= Post.LIMIT);
  }
}
