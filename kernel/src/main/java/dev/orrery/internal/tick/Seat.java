package dev.orrery.internal.tick;

import dev.orrery.internal.dimension.DimensionImage;
import dev.orrery.internal.dimension.Directory;
import dev.orrery.internal.model.TypeDef;
import java.util.List;

/** What the conductor keeps about one dimension. It holds none of the dimension's contents. */
final class Seat {
  final int ordinal;
  final String name;
  final TypeDef type;
  final Inbox inbox;
  boolean failed;

  Seat(DimensionImage image, List<Record> inbox) {
    ordinal = image.contents().ordinal;
    name = image.name();
    type = image.type();
    failed = image.quarantine() != null;
    this.inbox = new Inbox(inbox);
  }

  Directory.Listing listing() {
    boolean inboxFull = failed && inbox.size() >= Directory.MESSAGE_LIMIT;
    return new Directory.Listing(ordinal, name, type, failed, inboxFull);
  }
}
