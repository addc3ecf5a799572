package dev.orrery.internal.model;

import dev.orrery.Upgrade;
import dev.orrery.internal.field.FieldDef;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What each version of a model changed, oldest first. */
public record Versions(List<Step> steps) {
  /** A part of a model, by a name that may start with its owner's. */
  public record Key(Upgrade.Part part, String name) {}

  /** What one version changed. */
  public record Step(
      int version,
      Map<Key, String> renamed,
      Set<Key> widened,
      Set<Key> dropped,
      Map<String, Object> fills,
      Map<String, FieldDef> retired,
      List<Upgrade.Migration> migrations) {}

  /** The model's version. */
  public int current() {
    return steps.isEmpty() ? 1 : steps.get(steps.size() - 1).version;
  }

  /** The steps that lead from a version to the current one. */
  public List<Step> after(int version) {
    return steps.stream().filter(step -> step.version > version).toList();
  }
}
