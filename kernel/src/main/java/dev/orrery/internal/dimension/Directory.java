package dev.orrery.internal.dimension;

import dev.orrery.internal.base.Names;
import dev.orrery.internal.model.MessageTypes;
import dev.orrery.internal.model.TypeDef;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What every dimension knows of the others. It changes only at a boundary. */
public final class Directory {
  private final Map<String, Listing> byName = new HashMap<>();

  /** Made again when it is next wanted, so that adding many dimensions sorts them once. */
  private volatile @Nullable List<String> names;

  private @Nullable Directory frozen;
  private Consumer<String> onChange = name -> {};

  /** One dimension. Only one in quarantine can have a full inbox. */
  public record Listing(
      int ordinal, String name, TypeDef type, boolean quarantined, boolean inboxFull) {
    public String lackOfHookFor(Record message) {
      return "dimension %s has no %s hook for %s"
          .formatted(
              Names.quote(name),
              MessageTypes.occasionOf(message),
              message.getClass().getSimpleName());
    }
  }

  /** Adds a listing, or replaces that of its name. */
  public void put(Listing listing) {
    names = byName.put(listing.name, listing) == null ? null : names;
    frozen = null;
    onChange.accept(listing.name);
  }

  public void remove(String name) {
    byName.remove(name);
    names = null;
    frozen = null;
    onChange.accept(name);
  }

  /** Calls back with the name of each listing that is put or removed. */
  public void watch(Consumer<String> listener) {
    onChange = listener;
  }

  /** A copy that will not change. */
  public Directory freeze() {
    if (frozen == null) {
      frozen = new Directory();
      frozen.byName.putAll(byName);
      frozen.names = names;
    }
    return frozen;
  }

  /** The names, in the order of their ordinals. */
  public List<String> names() {
    List<String> known = names;
    if (known == null) {
      known =
          byName.values().stream()
              .sorted(Comparator.comparingInt(Listing::ordinal))
              .map(Listing::name)
              .toList();
      names = known;
    }
    return known;
  }

  public @Nullable Listing find(String name) {
    return byName.get(name);
  }

  /** The listing of that name, which must exist. */
  public Listing get(String name) {
    Listing listing = find(name);
    if (listing == null) {
      throw Names.unknown("dimension", name, names());
    }
    return listing;
  }
}
