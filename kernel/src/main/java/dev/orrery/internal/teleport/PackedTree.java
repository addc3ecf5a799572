package dev.orrery.internal.teleport;

import dev.orrery.Entity;
import dev.orrery.EntityTree;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.base.LongList;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.entity.EntityHash;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.entity.StoredCollection;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.value.SelfHashing;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A tree that is out of the world, as a frozen population of its own. */
public final class PackedTree implements EntityTree, SelfHashing {
  /** With {@link #root}, it changes only in {@link #takeContentsOf}. */
  public Population members;

  public long root;
  public final long takenInTick;

  /** Of the tree as it was taken out. It stays when a later model changes what the tree holds. */
  public final long hash;

  /** Takes over a live population, with the root at that address. */
  public PackedTree(Population members, long root, long takenInTick, long hash) {
    this.members = members.freeze();
    this.root = root;
    this.takenInTick = takenInTick;
    this.hash = hash;
    // The index of timers is built now, since worlds on several threads may unpack this.
    this.members.timers.ownedBy(0);
  }

  /** Takes over entities that were loaded. It gives null if none of them has the root's id. */
  public static @Nullable PackedTree withRoot(
      long id, Population members, long takenInTick, long hash) {
    for (EntityTable table : members.occupiedTables()) {
      for (int row = 0; row < table.rows.size(); row++) {
        if (table.rows.getLong(KindDef.ID, row) == id) {
          return new PackedTree(members, RowAddress.of(table.number, row), takenInTick, hash);
        }
      }
    }
    return null;
  }

  /** Copies the tree at an address. The serial counts the trees that its world has given out. */
  public static PackedTree of(Population source, long address, long tick, long serial) {
    Population members = new Population(source.model);
    long root = new TreeCopy(source, members, ref -> 0).copy(address);
    LongList addresses = members.tree(root);
    for (int i = 0; i < addresses.size(); i++) {
      disown(members.tableAt(addresses.get(i)), RowAddress.row(addresses.get(i)), members.mark());
    }
    Hasher hasher = new Hasher().add(tick).add(serial);
    new EntityHash(members, hasher).addPopulation();
    return new PackedTree(members, root, tick, hasher.value());
  }

  /** The source would change its own lists and maps in place, once the tree was back. */
  private static void disown(EntityTable table, int row, Object mark) {
    for (FieldDef field : table.kind.fieldDefs()) {
      if (table.cell(field, row) instanceof StoredCollection stored) {
        table.rows.setObject(field.column(), row, stored.copyFor(mark));
      }
    }
  }

  /**
   * Gives every holder of this tree what a migration has made of it. Only the loader of a save may
   * call it, before any other thread can see the tree.
   */
  public void takeContentsOf(PackedTree migrated) {
    members = migrated.members;
    root = migrated.root;
  }

  /** The ids of the root and of all that ride on it, sorted. */
  public long[] ids() {
    return Arrays.stream(members.tree(root).toArray()).map(members::idAt).sorted().toArray();
  }

  /** Tells this taking-out from any other, in this world or in a fork of it. */
  public String ticket() {
    return Long.toHexString(hash);
  }

  public boolean fits(ModelDef model) {
    return members.model == model;
  }

  /** Recreates the tree, with its timers put off by the time that it was out. */
  public void unpackInto(Population destination, long tick) {
    new TreeCopy(members, destination, ref -> 0, tick - takenInTick).copy(root);
  }

  @Override
  public Entity root() {
    return Lease.ofSnapshot(members, Names.WORLD, takenInTick).handle(root);
  }

  @Override
  public void addTo(Hasher hasher) {
    hasher.add(hash);
  }

  @Override
  public long weight(long limit) {
    // An entity has a cell for each field, its id and its link.
    return members.occupiedTables().stream()
        .mapToLong(table -> table.rows.size() * (2L + table.kind.fieldDefs().size()))
        .sum();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PackedTree tree && hash == tree.hash;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(hash);
  }

  @Override
  public String toString() {
    return "the tree of " + members.describe(root);
  }
}
