package dev.orrery.persistence.internal.decode;

import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.PopulationTables;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.model.Versions;
import dev.orrery.internal.teleport.PackedTree;
import dev.orrery.persistence.internal.value.Struct;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/**
 * Loads trees, and keeps those that migrations must reach. All copies of a kept tree are one
 * object, so what a migration makes of it shows wherever it is held.
 */
final class SavedTrees {
  private final UpgradeMapping translation;
  private final BiFunction<Struct, Consumer<EntityTable>, Population> populations;
  private final Map<Long, Kept> kept = new LinkedHashMap<>();
  private final boolean needsMigration;
  private boolean keeping;

  /** A tree, and the tables of its retired fields. */
  record Kept(PackedTree tree, List<EntityTable> retired) {}

  /** {@code populations} loads a tree's entities, and hands over their retired fields. */
  SavedTrees(
      UpgradeMapping translation,
      BiFunction<Struct, Consumer<EntityTable>, Population> populations) {
    this.translation = translation;
    this.populations = populations;
    needsMigration = translation.steps().stream().anyMatch(Versions.Step::hasMigrations);
  }

  /** Without this, a tree that needs a migration is refused. */
  void keepForMigrations() {
    keeping = !translation.isCurrent();
  }

  List<Kept> all() {
    return List.copyOf(kept.values());
  }

  /** Keeps a tree that a migration has taken out, in place of any from a part that was undone. */
  void add(PackedTree tree) {
    kept.put(tree.hash, new Kept(tree, List.of()));
  }

  /** The tree, or {@link Binder#DROPPED} if the kind of its root was dropped. */
  Object load(Struct saved) {
    Kept known = kept.get(saved.whole("hash"));
    if (known != null) {
      return known.tree;
    }
    List<EntityTable> retired = new ArrayList<>(0);
    Population members = populations.apply(saved.struct("population"), retired::add);
    long root = placeOf(saved.whole("root"), members);
    if (root == RowAddress.NOWHERE) {
      return Binder.DROPPED;
    }
    PackedTree tree =
        new PackedTree(members, root, saved.whole("takenInTick"), saved.whole("hash"));
    if (keeping) {
      kept.put(tree.hash, new Kept(tree, retired));
    } else if (needsMigration || !retired.isEmpty()) {
      throw new MismatchException(
          "its journal holds %s, which no migration can reach there; start and close the earlier version of the model once"
              .formatted(tree),
          null);
    }
    return tree;
  }

  private static long placeOf(long id, Population members) {
    for (EntityTable table : PopulationTables.of(members).kinds()) {
      for (int row = 0; row < table.rows.size(); row++) {
        if (table.rows.getLong(KindDef.ID, row) == id) {
          return RowAddress.of(table.number, row);
        }
      }
    }
    return RowAddress.NOWHERE;
  }
}
