package dev.orrery.internal.codec;

import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.Query;
import dev.orrery.SharedState;
import dev.orrery.Upgrade;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.LongList;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.base.ParallelFor;
import dev.orrery.internal.entity.EntityEditor;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.state.Contents;
import dev.orrery.internal.teleport.PackedTree;
import java.util.List;

/** Runs the code of {@link Upgrade#migrateTrees} on trees, each in a dimension of its own. */
final class TreeEditor {
  private final ModelDef model;
  private final Upgrade.TreeMigration migration;

  /** The sizes of the spaces, so that the code can give an entity a position. */
  private final KindDef variables;

  TreeEditor(ModelDef model, Upgrade.TreeMigration migration) {
    this.model = model;
    this.migration = migration;
    variables =
        new KindDef(
            "tree",
            model.spaces().stream().<Field>flatMap(space -> space.variables().stream()).toList());
  }

  void edit(PackedTree tree, Upgrade.Retired retired, SharedState world) {
    Population members = new Population(model);
    tree.unpackInto(members, tree.takenInTick);
    Contents contents = new Contents(0, members, variables, List.of(), List.of());
    EntityEditor editor = contents.newEditor();
    long id = tree.members.idAt(tree.root);
    LongList addresses = members.tree(members.find(id));
    Lease lease =
        Lease.forHook(
            members, editor, ParallelFor.ALONE, Names.WORLD, tree.takenInTick, "migrateTrees");
    try {
      for (int i = 0; i < addresses.size(); i++) {
        long address = members.follow(addresses.get(i));
        if (!members.isGap(address)) {
          Entity entity = lease.handle(address);
          migration.run(entity, retired.of(entity), world);
        }
      }
    } finally {
      lease.end();
    }
    editor.finishHook();
    long root = members.find(id);
    if (root == RowAddress.NOWHERE
        || members.tree(root).size() != members.count(Query.EVERYTHING)) {
      throw misuse("took %s apart".formatted(tree));
    }
    if (contents.counters.timers > 0 || members.hasIntents()) {
      throw misuse("set a timer or asked for a teleport in " + tree);
    }
    tree.takeContentsOf(PackedTree.of(members, root, 0, 0));
  }

  private static IllegalStateException misuse(String what) {
    return new IllegalStateException(
        "migrateTrees "
            + what
            + "; for that, put the tree back in a migration, and take it out again");
  }
}
