package dev.orrery.internal.codec;

import static dev.orrery.Upgrade.Part.DIMENSION;
import static dev.orrery.Upgrade.Part.DIMENSION_TYPE;
import static dev.orrery.Upgrade.Part.OBJECTIVE;

import dev.orrery.Upgrade;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.codec.SaveDecoder.MismatchException;
import dev.orrery.internal.codec.SaveEncoder.Listing;
import dev.orrery.internal.format.Struct;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.model.Versions;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.snapshot.FrozenWorld;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Holds a saved world to the names that its model declares. Each of the model's dimensions and
 * objectives must be in the world, or have been removed from it.
 */
final class SavedNamesCheck {

  private final ModelDef model;
  private final UpgradeMapping upgrades;

  /** The dimensions and objectives that the world has or has had, by their names now. */
  private final Set<Versions.Key> had = new HashSet<>();

  /** The sorts of which the world may have lost one that the save does not name. */
  private final Set<Upgrade.Part> uncertain = new HashSet<>();

  SavedNamesCheck(
      ModelDef model,
      UpgradeMapping upgrades,
      Struct world,
      List<Listing> listings,
      SharedStore shared) {
    this.model = model;
    this.upgrades = upgrades;
    listings.stream()
        .filter(listing -> upgrades.nameOf(DIMENSION_TYPE, listing.type()) != null)
        .forEach(listing -> noteSaved(DIMENSION, listing.name()));
    noteObjectives(shared);
    if (world.has("removedDimensions")) {
      world.list("removedDimensions").forEach(name -> noteSaved(DIMENSION, text(name)));
      world.list("removedObjectives").forEach(name -> noteSaved(OBJECTIVE, text(name)));
    } else {
      // Format 1 has neither list. But a dimension that was removed has left its ordinal unused.
      uncertain.add(OBJECTIVE);
      if (listings.size() < shared.peek(SharedStore.Counter.ORDINALS)) {
        uncertain.add(DIMENSION);
      }
    }
  }

  /** Notes what a migration has left. */
  void note(FrozenWorld world) {
    world.directory().names().forEach(name -> had.add(new Versions.Key(DIMENSION, name)));
    noteObjectives(world.shared());
  }

  /** Comes once all is loaded and migrated. */
  void requireAll() {
    declared().filter(key -> !had.contains(key)).forEach(this::reportLackOf);
    for (UpgradeMapping.Declared unapplied : upgrades.unapplied()) {
      Versions.Key key = unapplied.key();
      if (key.part() == DIMENSION || key.part() == OBJECTIVE) {
        requireTarget(unapplied);
      }
      // It is no error: a save names no kind without entities, and no record that nothing holds.
      UpgradeMapping.LOG.warn(
          "version {} renames, drops or retires {}, and the save has none; check the name",
          unapplied.version(),
          key);
    }
  }

  private Stream<Versions.Key> declared() {
    return Stream.concat(
        model.dimensions().stream().map(each -> new Versions.Key(DIMENSION, each.name())),
        model.shared().objectives().stream().map(name -> new Versions.Key(OBJECTIVE, name)));
  }

  private void reportLackOf(Versions.Key key) {
    String problem =
        "the model has %s, which the save lacks; it has %s"
            .formatted(
                key,
                Names.list(
                    had.stream()
                        .filter(other -> other.part() == key.part())
                        .map(Versions.Key::name)
                        .sorted()
                        .toList()));
    String advice =
        "If it is one of those, say so, as in version(%s, u -> u.rename(%s, \"old name\", %s)). If it is new, add it in that version's migration, or leave it out of the model"
            .formatted(upgrades.nextVersion(), key.part(), Names.quote(key.name()));
    if (!uncertain.contains(key.part())) {
      throw new MismatchException(problem + ". " + advice);
    }
    UpgradeMapping.LOG.warn("{}. It is taken as removed by a command. {}", problem, advice);
  }

  /** Commands add dimensions and objectives, so the model alone could not check this rename. */
  private void requireTarget(UpgradeMapping.Declared rename) {
    Versions.Key key = rename.key();
    List<Versions.Step> onwards = model.saves().versions().after(rename.version() - 1);
    String name =
        Versions.follow(onwards, key.part(), key.name(), Versions.Owner.NONE, (step, by) -> {})
            .name();
    if (name != null
        && Stream.concat(declared(), had.stream())
            .noneMatch(new Versions.Key(key.part(), name)::equals)) {
      throw new MismatchException(
          "version %s renames %s, which the save lacks, to %s, which the model lacks; correct the names"
              .formatted(rename.version(), key, Names.quote(name)));
    }
  }

  private void noteSaved(Upgrade.Part part, String savedName) {
    String name = upgrades.nameOf(part, savedName);
    if (name != null) {
      had.add(new Versions.Key(part, name));
    }
  }

  private void noteObjectives(SharedStore shared) {
    shared.scoreboard.objectives().forEach(name -> had.add(new Versions.Key(OBJECTIVE, name)));
  }

  private static String text(Object name) {
    return Struct.as(String.class, name, "a name");
  }
}
