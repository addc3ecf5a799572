package dev.orrery.internal.codec;

import static dev.orrery.Upgrade.Part.DIMENSION;
import static dev.orrery.Upgrade.Part.DIMENSION_TYPE;
import static dev.orrery.Upgrade.Part.OBJECTIVE;
import static java.util.Map.entry;

import dev.orrery.Command;
import dev.orrery.Upgrade;
import dev.orrery.internal.value.SavedNames;
import dev.orrery.internal.value.ValueSchema;
import java.lang.reflect.Constructor;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Applies the renames of dimensions, their types and objectives to the records of one class. */
final class NameUpgrader {
  /** The components of Orrery's own records that hold such a name. */
  private static final Map<String, Upgrade.Part> OWN =
      Map.ofEntries(
          entry("orrery.AddDimension.name", DIMENSION),
          entry("orrery.AddDimension.type", DIMENSION_TYPE),
          entry("orrery.RemoveDimension.name", DIMENSION),
          entry("orrery.EndQuarantine.dimension", DIMENSION),
          entry("orrery.Teleport.destination", DIMENSION),
          entry("orrery.PutBack.dimension", DIMENSION),
          entry("orrery.MoveTo.destination", DIMENSION),
          entry("orrery.Refusal.destination", DIMENSION),
          entry("orrery.SpawnPoint.dimension", DIMENSION),
          entry("orrery.Teleported.source", DIMENSION),
          entry("orrery.Teleported.destination", DIMENSION),
          entry("orrery.Returned.source", DIMENSION),
          entry("orrery.DimensionAdded.name", DIMENSION),
          entry("orrery.DimensionAdded.type", DIMENSION_TYPE),
          entry("orrery.DimensionRemoved.name", DIMENSION),
          entry("orrery.Quarantined.dimension", DIMENSION),
          entry("orrery.NumberedEvent.from", DIMENSION),
          entry("orrery.AddObjective.name", OBJECTIVE),
          entry("orrery.RemoveObjective.name", OBJECTIVE),
          entry("orrery.AddScore.objective", OBJECTIVE),
          entry("orrery.SetScore.objective", OBJECTIVE));

  private final UpgradeMapping upgrades;

  /** The sort of name that each component holds, or null if it holds none. */
  private final Upgrade.@Nullable Part[] named;

  NameUpgrader(Class<?> record, UpgradeMapping upgrades) {
    this.upgrades = upgrades;
    named =
        ValueSchema.of(record).componentNames().stream()
            .map(component -> OWN.get(SavedNames.of(record) + "." + component))
            .toArray(Upgrade.Part[]::new);
  }

  /** Makes the record, with the new names. */
  Object make(Constructor<?> constructor, @Nullable Object[] arguments)
      throws ReflectiveOperationException {
    for (int i = 0; i < named.length; i++) {
      Upgrade.Part part = named[i];
      if (part != null && arguments[i] instanceof String name) {
        arguments[i] = upgrades.mention(part, name);
      }
    }
    Object record = constructor.newInstance(arguments);
    return record instanceof Command.InDimension<?> command
        ? redirected(command, constructor, arguments)
        : record;
  }

  /** A user's command does not say which component is its dimension, so each is tried. */
  private Object redirected(
      Command.InDimension<?> command, Constructor<?> constructor, @Nullable Object[] arguments)
      throws ReflectiveOperationException {
    String saved = command.dimension();
    String now = saved == null ? null : upgrades.mention(DIMENSION, saved);
    for (int i = 0; now != null && !now.equals(saved) && i < arguments.length; i++) {
      if (saved.equals(arguments[i])) {
        @Nullable Object[] changed = arguments.clone();
        changed[i] = now;
        Command.InDimension<?> other = (Command.InDimension<?>) constructor.newInstance(changed);
        if (now.equals(other.dimension())) {
          return other;
        }
      }
    }
    return command;
  }
}
