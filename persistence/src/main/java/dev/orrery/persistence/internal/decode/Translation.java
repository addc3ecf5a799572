package dev.orrery.persistence.internal.decode;

import dev.orrery.Upgrade;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.model.Versions;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows the names in a save through each later version of its model. */
final class Translation {
  private final List<Versions.Step> steps;
  private final int nextVersion;

  /**
   * What has become of a name.
   *
   * @param name null if it was dropped
   * @param retired the field as migrations know it, if it was dropped in that way
   */
  record Fate(@Nullable String name, boolean widened, @Nullable FieldDef retired) {}

  Translation(Versions versions, int savedVersion) {
    if (savedVersion > versions.current()) {
      throw new Mismatch(
          "it is of version %s of the model, and this is version %s"
              .formatted(savedVersion, versions.current()),
          null);
    }
    steps = versions.after(savedVersion);
    // If the save is older, the version that is being written is likely the one to mend.
    nextVersion = versions.current() + (steps.isEmpty() ? 1 : 0);
  }

  List<Versions.Step> steps() {
    return steps;
  }

  /** Whether the save is of the model's own version. */
  boolean isCurrent() {
    return steps.isEmpty();
  }

  /** The new name of a part that has no owner, or null if it was dropped. */
  @Nullable String nameOf(Upgrade.Part part, String name) {
    return fateOf(part, name, Owner.NONE).name;
  }

  /** What a part belongs to. One that is no part itself cannot be renamed. */
  record Owner(Upgrade.@Nullable Part part, String name) {
    static final Owner NONE = new Owner(null, "");
    static final Owner SHARED = new Owner(null, "shared");

    private Owner after(Versions.Step step) {
      return part == null
          ? this
          : new Owner(part, step.renamed().getOrDefault(new Versions.Key(part, name), name));
    }
  }

  Fate fateOf(Upgrade.Part part, String savedName, Owner savedOwner) {
    String name = savedName;
    Owner owner = savedOwner;
    boolean widened = false;
    for (Versions.Step step : steps) {
      List<Versions.Key> keys = keys(part, name, owner, step);
      // The most exact name decides.
      Versions.Key key =
          keys.stream()
              .filter(each -> step.dropped().contains(each) || step.renamed().containsKey(each))
              .findFirst()
              .orElse(null);
      if (key != null && step.dropped().contains(key)) {
        return new Fate(
            null, widened, part == Upgrade.Part.FIELD ? step.retired().get(name) : null);
      }
      name = key == null ? name : Objects.requireNonNull(step.renamed().get(key));
      widened |=
          Stream.concat(keys.stream(), keys(part, name, owner, step).stream())
              .anyMatch(step.widened()::contains);
      owner = owner.after(step);
    }
    return new Fate(name, widened, null);
  }

  /** The values that were declared for a saved record's new components, by their names now. */
  Map<String, Object> fillsOf(String savedRecord) {
    Map<String, Object> fills = new HashMap<>();
    Owner owner = new Owner(Upgrade.Part.CLASS, savedRecord);
    for (Versions.Step step : steps) {
      Map<String, Object> earlier = Map.copyOf(fills);
      fills.clear();
      for (Map.Entry<String, Object> fill : earlier.entrySet()) {
        String renamed =
            keys(Upgrade.Part.COMPONENT, fill.getKey(), owner, step).stream()
                .map(step.renamed()::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(fill.getKey());
        if (keys(Upgrade.Part.COMPONENT, fill.getKey(), owner, step).stream()
            .noneMatch(step.dropped()::contains)) {
          fills.put(renamed, fill.getValue());
        }
      }
      owner = owner.after(step);
      String prefix = owner.name + ".";
      step.fills()
          .forEach(
              (component, value) -> {
                if (component.startsWith(prefix)) {
                  fills.put(component.substring(prefix.length()), value);
                }
              });
    }
    return fills;
  }

  /** The error for saved data with no place. {@code name} is as an upgrade would give it. */
  Mismatch unknown(Upgrade.Part part, String name, String where) {
    // The advice to drop it would throw data away for the sake of a slip in a rename.
    for (Versions.Step step : steps) {
      for (Map.Entry<Versions.Key, String> rename : step.renamed().entrySet()) {
        boolean isTheNewName =
            name.equals(rename.getValue())
                || (part != Upgrade.Part.CLASS && name.endsWith("." + rename.getValue()));
        if (rename.getKey().part() == part && isTheNewName) {
          return new Mismatch(
              "version %s renames %s %s to %s, and the model has no %s%s"
                  .formatted(
                      step.version(),
                      wordFor(part),
                      Names.quote(rename.getKey().name()),
                      Names.quote(rename.getValue()),
                      Names.quote(name),
                      where),
              null);
        }
      }
    }
    return refuse(
        "it holds %s %s%s, which the model does not have"
            .formatted(wordFor(part), Names.quote(name), where),
        "rename or drop",
        part,
        name);
  }

  /** The error for saved data of another type. */
  Mismatch changed(Upgrade.Part part, String name, Object saved, Object now, boolean widens) {
    return refuse(
        "its %s %s holds %s, and the model's holds %s"
            .formatted(wordFor(part), Names.quote(name), saved, now),
        widens ? "widen" : "drop",
        part,
        name);
  }

  private Mismatch refuse(String problem, String verbs, Upgrade.Part part, String name) {
    String call = verbs.substring(verbs.lastIndexOf(' ') + 1);
    return new Mismatch(
        "%s; %s it, as in version(%s, u -> u.%s(%s, %s))"
            .formatted(problem, verbs, nextVersion, call, part, Names.quote(name)),
        null);
  }

  private static String wordFor(Upgrade.Part part) {
    return part.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  private static List<Versions.Key> keys(
      Upgrade.Part part, String name, Owner owner, Versions.Step step) {
    return Stream.of(owner.name + "." + name, owner.after(step).name + "." + name, name)
        .map(key -> new Versions.Key(part, key))
        .toList();
  }
}
