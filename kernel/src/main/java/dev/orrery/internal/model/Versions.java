package dev.orrery.internal.model;

import dev.orrery.Upgrade;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.field.FieldDef;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What each version of a model changed, oldest first. */
public record Versions(List<Step> steps) {
  /** A part of a model, by a name that may start with its owner's. */
  public record Key(Upgrade.Part part, String name) {
    /** As a message names it: {@code dimension type "cave"}. */
    @Override
    public String toString() {
      return part.name().toLowerCase(Locale.ROOT).replace('_', ' ') + " " + Names.quote(name);
    }
  }

  /** What one version changed. */
  public record Step(
      int version,
      Map<Key, String> renamed,
      Set<Key> widened,
      Set<Key> dropped,
      Map<String, Object> fills,
      Map<String, FieldDef> retired,
      List<Upgrade.Migration> migrations,
      List<Upgrade.TreeMigration> treeMigrations) {
    /** The ways in which this version may name a part, the most exact first. */
    public List<Key> keysOf(Upgrade.Part part, String name, Owner owner) {
      return Stream.of(owner.name + "." + name, owner.after(this).name + "." + name, name)
          .map(key -> new Key(part, key))
          .toList();
    }

    public boolean hasMigrations() {
      return !migrations.isEmpty() || !treeMigrations.isEmpty();
    }
  }

  /** What a part belongs to. One that is no part itself cannot be renamed. */
  public record Owner(Upgrade.@Nullable Part part, String name) {
    public static final Owner NONE = new Owner(null, "");
    public static final Owner SHARED = new Owner(null, "shared");

    /** This owner, by its name in a version. */
    public Owner after(Step step) {
      return part == null
          ? this
          : new Owner(part, step.renamed.getOrDefault(new Key(part, name), name));
    }
  }

  /**
   * What has become of a name.
   *
   * @param name null if it was dropped
   * @param retired the field as migrations know it, if it was dropped in that way
   */
  public record Fate(@Nullable String name, boolean widened, @Nullable FieldDef retired) {}

  /** The model's version. */
  public int current() {
    return steps.isEmpty() ? 1 : steps.get(steps.size() - 1).version;
  }

  /** The steps that lead from a version to the current one. */
  public List<Step> after(int version) {
    return steps.stream().filter(step -> step.version > version).toList();
  }

  /** Follows a name through some steps, and reports each rename or drop that applies to it. */
  public static Fate follow(
      List<Step> steps,
      Upgrade.Part part,
      String firstName,
      Owner firstOwner,
      BiConsumer<Step, Key> applied) {
    String name = firstName;
    Owner owner = firstOwner;
    boolean widened = false;
    for (Step step : steps) {
      List<Key> keys = step.keysOf(part, name, owner);
      Key key =
          keys.stream()
              .filter(each -> step.dropped.contains(each) || step.renamed.containsKey(each))
              .findFirst()
              .orElse(null);
      if (key != null) {
        applied.accept(step, key);
        if (step.dropped.contains(key)) {
          return new Fate(
              null, widened, part == Upgrade.Part.FIELD ? step.retired.get(name) : null);
        }
        name = Objects.requireNonNull(step.renamed.get(key));
      }
      widened |=
          Stream.concat(keys.stream(), step.keysOf(part, name, owner).stream())
              .anyMatch(step.widened::contains);
      owner = owner.after(step);
    }
    return new Fate(name, widened, null);
  }
}
