package dev.orrery.internal.codec;

import dev.orrery.Upgrade;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.codec.SaveDecoder.MismatchException;
import dev.orrery.internal.model.Versions;
import dev.orrery.internal.model.Versions.Owner;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows the names in a save through each later version of its model. */
final class UpgradeMapping {
  /** What loading a save warns of is in the log's category for saves. */
  static final Logger LOG = LoggerFactory.getLogger("dev.orrery.persistence");

  private final List<Versions.Step> steps;
  private final int nextVersion;

  /** The renames and drops that have applied to something. */
  private final Set<Declared> applied = new HashSet<>();

  /** A rename or a drop, and the version that declares it. */
  record Declared(int version, Versions.Key key) {}

  UpgradeMapping(Versions versions, int savedVersion) {
    if (savedVersion > versions.current()) {
      throw new MismatchException(
          "it is of version %s of the model, and this is version %s"
              .formatted(savedVersion, versions.current()));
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

  boolean hasMigrations() {
    return steps.stream().anyMatch(Versions.Step::hasMigrations);
  }

  /** The new name of a part that has no owner, or null if it was dropped. */
  @Nullable String nameOf(Upgrade.Part part, String name) {
    return fateOf(part, name, Owner.NONE).name();
  }

  /** The new name for a value that only mentions a part. If that was dropped, the name stays. */
  String mention(Upgrade.Part part, String name) {
    return Objects.requireNonNullElse(nameOf(part, name), name);
  }

  Versions.Fate fateOf(Upgrade.Part part, String savedName, Owner savedOwner) {
    return Versions.follow(
        steps,
        part,
        savedName,
        savedOwner,
        (step, key) -> applied.add(new Declared(step.version(), key)));
  }

  /** The renames and drops that nothing so far has matched. */
  List<Declared> unapplied() {
    return steps.stream()
        .flatMap(
            step ->
                Stream.concat(step.renamed().keySet().stream(), step.dropped().stream())
                    .sorted(Comparator.comparing(Versions.Key::toString))
                    .map(key -> new Declared(step.version(), key)))
        .filter(declared -> !applied.contains(declared))
        .toList();
  }

  /** The version in which to declare what is missing. */
  int nextVersion() {
    return nextVersion;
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
            step.keysOf(Upgrade.Part.COMPONENT, fill.getKey(), owner).stream()
                .map(step.renamed()::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(fill.getKey());
        if (step.keysOf(Upgrade.Part.COMPONENT, fill.getKey(), owner).stream()
            .noneMatch(step.dropped()::contains)) {
          fills.put(renamed, fill.getValue());
        }
      }
      owner = owner.after(step);
      String prefix = owner.name() + ".";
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

  /** The declaration with a name, which must be in the model. */
  <T> T declared(
      Upgrade.Part part, String name, String where, Collection<T> all, Function<T, String> nameOf) {
    return all.stream()
        .filter(each -> nameOf.apply(each).equals(name))
        .findFirst()
        .orElseThrow(() -> unknown(part, name, where));
  }

  /** The error for saved data with no place. {@code name} is as an upgrade would give it. */
  MismatchException unknown(Upgrade.Part part, String name, String where) {
    // The advice to drop it would throw data away for the sake of a slip in a rename.
    for (Versions.Step step : steps) {
      for (Map.Entry<Versions.Key, String> rename : step.renamed().entrySet()) {
        boolean isTheNewName =
            name.equals(rename.getValue())
                || (part != Upgrade.Part.CLASS && name.endsWith("." + rename.getValue()));
        if (rename.getKey().part() == part && isTheNewName) {
          return new MismatchException(
              "version %s renames %s to %s, and the model has no %s%s"
                  .formatted(
                      step.version(),
                      rename.getKey(),
                      Names.quote(rename.getValue()),
                      Names.quote(name),
                      where));
        }
      }
    }
    return refuse(
        "it holds %s%s, which the model does not have"
            .formatted(new Versions.Key(part, name), where),
        "rename or drop",
        part,
        name);
  }

  /** The error for two saved things, such as {@code kinds}, that the upgrades give one name. */
  static MismatchException clash(String things, String name) {
    return new MismatchException(
        "two of its " + things + " would both become " + Names.quote(name));
  }

  /** The error for saved data of another type. */
  MismatchException changed(
      Upgrade.Part part, String name, Object saved, Object now, boolean widens) {
    return refuse(
        "its %s holds %s, and the model's holds %s"
            .formatted(new Versions.Key(part, name), saved, now),
        widens ? "widen" : "drop",
        part,
        name);
  }

  private MismatchException refuse(String problem, String verbs, Upgrade.Part part, String name) {
    String call = verbs.substring(verbs.lastIndexOf(' ') + 1);
    return new MismatchException(
        "%s; %s it, as in version(%s, u -> u.%s(%s, %s))"
            .formatted(problem, verbs, nextVersion, call, part, Names.quote(name)));
  }
}
