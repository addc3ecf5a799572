package dev.orrery.internal.dimension;

import dev.orrery.internal.base.Names;
import dev.orrery.internal.model.TypeDef;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What every dimension knows of the others: the same for all, and as of the last boundary. */
public final class Directory {
  /** The most messages that a dimension may send in a tick, or that may wait for one. */
  public static final int MESSAGE_LIMIT = 1_000_000;

  private final Map<String, Listing> byName = new HashMap<>();
  private final List<String> names;

  /** One dimension. Only one in quarantine can have a full inbox. */
  public record Listing(
      int ordinal, String name, TypeDef type, boolean quarantined, boolean inboxFull) {}

  /** The listings come in the order of their ordinals. */
  public Directory(List<Listing> listings) {
    listings.forEach(listing -> byName.put(listing.name, listing));
    names = listings.stream().map(Listing::name).toList();
  }

  public List<String> names() {
    return names;
  }

  public @Nullable Listing find(String name) {
    return byName.get(name);
  }

  /** The listing of that name, which must exist. */
  public Listing get(String name) {
    Listing listing = find(name);
    if (listing == null) {
      throw new IllegalArgumentException(
          "there is no dimension " + Names.quote(name) + "; there are " + Names.list(names));
    }
    return listing;
  }
}
