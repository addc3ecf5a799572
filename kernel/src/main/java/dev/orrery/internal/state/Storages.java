package dev.orrery.internal.state;

import dev.orrery.Storage;
import dev.orrery.Upgrade;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.field.StorageDef;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.page.CopyMode;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The storages of one dimension, or the shared ones, in the order of declaration. */
public record Storages(Map<StorageDef<?>, KeyedRows> storages) implements StatePart {
  public static final String NAME = "storages";

  /** Most dimensions have none, and then share this. */
  public static final Storages NONE = new Storages(Map.of());

  /** An empty storage for each declaration. */
  public static Storages of(Collection<StorageDef<?>> declared) {
    return of(declared, storage -> new KeyedRows(storage.codec().stored()));
  }

  private static Storages of(
      Collection<StorageDef<?>> declared, Function<StorageDef<?>, KeyedRows> entriesOf) {
    if (declared.isEmpty()) {
      return NONE;
    }
    Map<StorageDef<?>, KeyedRows> storages = new LinkedHashMap<>();
    declared.forEach(storage -> storages.put(storage, entriesOf.apply(storage)));
    return new Storages(storages);
  }

  /** The entries of a storage, or null if it is not declared here. */
  public @Nullable KeyedRows get(Storage<?> storage) {
    return storages.get((StorageDef<?>) storage);
  }

  public void forEach(BiConsumer<StorageDef<?>, KeyedRows> action) {
    storages.forEach(action);
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Storages share(CopyMode mode) {
    return of(storages.keySet(), storage -> Objects.requireNonNull(get(storage)).share(mode));
  }

  @Override
  public void addTo(Hasher hasher) {
    forEach((storage, entries) -> entries.addTo(hasher.add(storage.name())));
  }

  @Override
  public LongSupplier checksum(ChecksumContext context) {
    Map<String, LongSupplier> covered = new HashMap<>();
    forEach(
        (storage, entries) -> {
          if (context.covers().test(Upgrade.Part.STORAGE, storage.name())) {
            covered.put(storage.name(), context.sumOf(entries)::value);
          }
        });
    return ChecksumContext.sumByName(covered);
  }

  @Override
  public long bytes() {
    long bytes = 0;
    for (KeyedRows entries : storages.values()) {
      bytes += entries.rows().bytes();
    }
    return bytes;
  }

  @Override
  public void writeTo(StateWriter out) {
    out.tables(NAME, tables());
  }

  @Override
  public Storages readFrom(StateReader in) {
    Map<String, KeyedRows> read = in.declaredTables(NAME, Upgrade.Part.STORAGE, tables());
    return of(storages.keySet(), storage -> Objects.requireNonNull(read.get(storage.name())));
  }

  @Override
  public Map<String, KeyedRows> tables() {
    Map<String, KeyedRows> byName = new LinkedHashMap<>();
    forEach((storage, entries) -> byName.put(storage.name(), entries));
    return byName;
  }
}
