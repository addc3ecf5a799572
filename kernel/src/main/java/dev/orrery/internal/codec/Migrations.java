package dev.orrery.internal.codec;

import dev.orrery.LocalWorld;
import dev.orrery.OutcomeException;
import dev.orrery.SimulationException;
import dev.orrery.Upgrade;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.codec.SaveDecoder.MismatchException;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.model.Versions;
import dev.orrery.internal.snapshot.FrozenWorld;
import dev.orrery.internal.snapshot.WorldSnapshot;
import dev.orrery.internal.teleport.PackedTree;
import dev.orrery.internal.transaction.CommandRunner.CommandObserver;
import dev.orrery.internal.world.OfflineWorld;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs the migrations of a world that has been loaded, and refuses those that miss its trees.
 *
 * <p>A tree is <i>out</i> if it can still be put back. Its entities are then nowhere else, so their
 * ids tell them from all others. Any other tree is an <i>old copy</i>, whose ids may be those of
 * living entities with other values.
 */
final class Migrations {

  private final RetiredFields retired;
  private final Map<Long, LoadedTree> trees;
  private final Consumer<FrozenWorld> afterEach;
  private WorldSnapshot world;

  /** The old copies that the save had, as against those that migrations leave. */
  private final List<LoadedTree> savedCopies;

  /** A tree, and the tables of its retired fields. */
  record LoadedTree(PackedTree tree, List<EntityTable> retired) {}

  /**
   * Migrations for a world that has just been loaded.
   *
   * @param trees all that the save holds, by their hash. Those that a migration takes out are
   *     added.
   * @param afterEach sees the world after each migration
   */
  Migrations(
      WorldSnapshot loaded,
      RetiredFields retired,
      Map<Long, LoadedTree> trees,
      Consumer<FrozenWorld> afterEach) {
    world = loaded;
    this.retired = retired;
    this.trees = trees;
    this.afterEach = afterEach;
    savedCopies = oldCopies();
  }

  /** The world after the migrations of some versions, oldest first. */
  WorldSnapshot run(List<Versions.Step> steps) {
    treesThatAreOut().forEach(kept -> kept.retired().forEach(retired::addEntities));
    // A version with no migration leaves its retired fields to the next.
    Set<FieldDef> toRead = new HashSet<>();
    for (int i = 0; i < steps.size(); i++) {
      Versions.Step step = steps.get(i);
      toRead.addAll(step.retired().values());
      step.treeMigrations().forEach(migration -> migrateTrees(step, migration));
      Reach reach = migrate(step);
      if (step.hasMigrations() || i == steps.size() - 1) {
        if (step.treeMigrations().isEmpty()) {
          requireNoTreeMissed(step, reach, toRead);
          reportOldCopies(step, toRead);
        }
        reportUnread(step, toRead);
        toRead.clear();
        retired.forgetWhatWasAsked();
      }
    }
    return world;
  }

  private void migrateTrees(Versions.Step step, Upgrade.TreeMigration migration) {
    TreeEditor editor = new TreeEditor(world.state.shared().model(), migration);
    List<LoadedTree> out = treesThatAreOut();
    // What this does to the world is thrown away.
    edit(
        step,
        inside -> {
          for (LoadedTree copy : oldCopies()) {
            RetiredFields own = new RetiredFields(world.state.shared().model());
            copy.retired().forEach(own::addEntities);
            editor.edit(copy.tree(), copy.retired().isEmpty() ? retired : own, inside);
          }
        });
    world = edit(step, inside -> out.forEach(kept -> editor.edit(kept.tree(), retired, inside)));
  }

  private Reach migrate(Versions.Step step) {
    Reach reach = new Reach();
    for (Upgrade.Migration migration : step.migrations()) {
      world =
          edit(
              step,
              inside -> {
                reach.observe(inside);
                migration.run(inside, retired);
              });
      afterEach.accept(world.state);
    }
    return reach;
  }

  private WorldSnapshot edit(Versions.Step step, Consumer<LocalWorld> code) {
    String name = "migration to version " + step.version();
    try {
      return (WorldSnapshot) OfflineWorld.edit(world, name, code);
    } catch (OutcomeException | SimulationException e) {
      throw new MismatchException("the " + name + " failed: " + e.getMessage(), e.getCause());
    }
  }

  private void requireNoTreeMissed(Versions.Step step, Reach reach, Set<FieldDef> fields) {
    for (LoadedTree kept : treesThatAreOut()) {
      for (long id : kept.tree().ids()) {
        List<String> unread = retired.unread(id, fields);
        if (!unread.isEmpty()) {
          throw missed(step, kept, "would lose the retired " + Names.list(unread));
        }
      }
    }
    String entered = reach.entered;
    for (LoadedTree kept : reach.outBefore) {
      // One that a migration has put back has had its turn.
      if (entered != null && isOut(kept)) {
        throw missed(step, kept, "would miss what it does to those in " + Names.quote(entered));
      }
    }
  }

  private static MismatchException missed(Versions.Step step, LoadedTree kept, String loss) {
    return new MismatchException(
        "the migration to version %s does not reach the entities in an EntityTree, so %s %s. Say what becomes of them, as in version(%s, u -> u.migrateTrees((entity, old, world) -> ...)); an empty body leaves them as they are"
            .formatted(step.version(), kept.tree(), loss, step.version()));
  }

  private void reportOldCopies(Versions.Step step, Set<FieldDef> fields) {
    List<String> lost =
        savedCopies.stream()
            .flatMap(copy -> copy.retired().stream())
            .flatMap(table -> RetiredFields.namesIn(table, fields).stream())
            .distinct()
            .toList();
    if (!lost.isEmpty()) {
      UpgradeMapping.LOG.warn(
          "old copies of trees, which were put back already, lose the retired {} in version {};"
              + " only migrateTrees reaches those",
          Names.list(lost),
          step.version());
    }
  }

  private void reportUnread(Versions.Step step, Set<FieldDef> fields) {
    retired
        .countUnread(fields)
        .forEach(
            (field, count) ->
                UpgradeMapping.LOG.warn(
                    "the migration to version {} did not read {} values of the retired field {}, so"
                        + " they are dropped",
                    step.version(),
                    count,
                    Names.quote(field)));
  }

  private List<LoadedTree> treesThatAreOut() {
    return trees.values().stream().filter(this::isOut).toList();
  }

  private List<LoadedTree> oldCopies() {
    return trees.values().stream().filter(kept -> !isOut(kept)).toList();
  }

  private boolean isOut(LoadedTree kept) {
    return world.state.shared().treesOut.get(kept.tree().ticket()) != null;
  }

  /** Whether one version's migrations have looked at entities, and which trees were out before. */
  private final class Reach implements CommandObserver {
    private final FrozenWorld before = world.state;
    private final List<LoadedTree> outBefore = treesThatAreOut();

    /** A dimension that they entered. One that they added does not count. */
    private @Nullable String entered;

    @Override
    public void entered(int ordinal) {
      WorldSnapshot.Part part = before.dimensions().get(ordinal);
      if (entered == null && part != null) {
        entered = part.state().name();
      }
    }

    @Override
    public void tookOut(PackedTree tree) {
      // It takes the place of any from a part of the migration that was undone.
      trees.put(tree.hash, new LoadedTree(tree, List.of()));
    }
  }
}
