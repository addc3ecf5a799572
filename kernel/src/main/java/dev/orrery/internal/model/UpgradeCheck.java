package dev.orrery.internal.model;

import static dev.orrery.internal.model.UpgradeBuilder.isMember;

import dev.orrery.Upgrade.Part;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.model.Versions.Owner;
import dev.orrery.internal.model.Versions.Step;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows each declaration of each version through the later ones. It must lead to a part of the
 * model, or to one that a version drops.
 */
final class UpgradeCheck {
  /** Commands add such parts too, so only a save can tell whether there is one. */
  private static final Set<Part> ADDED_BY_COMMANDS = Set.of(Part.DIMENSION, Part.OBJECTIVE);

  /** When such a part is dropped, the classes that it held need no drop of their own. */
  private static final Set<Part> HOLDERS =
      Set.of(
          Part.KIND,
          Part.FIELD,
          Part.DIMENSION_TYPE,
          Part.STORAGE,
          Part.CLASS,
          Part.COMPONENT,
          Part.HOST_STATE);

  private final ModelParts parts;
  private final Step step;

  /** The step that is being checked, and all after it. */
  private final List<Step> onwards;

  private final List<Step> later;

  private UpgradeCheck(ModelParts parts, List<Step> onwards) {
    this.parts = parts;
    this.onwards = onwards;
    step = onwards.get(0);
    later = onwards.subList(1, onwards.size());
  }

  /** Throws {@link IllegalArgumentException} for a declaration that matches nothing. */
  static void require(ModelDef model) {
    List<Step> steps = model.saves().versions().steps();
    if (!steps.isEmpty()) {
      ModelParts parts = new ModelParts(model);
      for (int i = 0; i < steps.size(); i++) {
        new UpgradeCheck(parts, steps.subList(i, steps.size())).checkStep();
      }
    }
  }

  private void checkStep() {
    step.renamed()
        .forEach(
            (key, newName) -> {
              if (!ADDED_BY_COMMANDS.contains(key.part()) && !leadsSomewhere(key)) {
                throw refusal("renames " + key + " to " + Names.quote(newName), key);
              }
            });
    for (Versions.Key key : step.widened()) {
      if (!leadsSomewhere(key)) {
        throw refusal("widens " + key, key);
      }
    }
    for (String component : step.fills().keySet()) {
      // A fill has the names of its own version.
      Versions.Key key = new Versions.Key(Part.COMPONENT, component);
      if (!leadsSomewhere(later, key.part(), classOf(key), memberOf(key))) {
        throw refusal("fills " + Names.quote(component), key);
      }
    }
    for (Versions.Key key : step.dropped()) {
      // What is dropped is not in the model, but the class that it is dropped from is.
      if (isMember(key.part())
          && !leadsSomewhere(onwards, Part.CLASS, Owner.NONE, classOf(key).name())) {
        throw refusal("drops " + key, key);
      }
    }
  }

  private boolean leadsSomewhere(Versions.Key key) {
    if (isMember(key.part())) {
      // Its class may go by the name before this version, or by the new one.
      return Stream.concat(Stream.of(classOf(key)), owners(Part.CLASS))
          .filter(owner -> Stream.of(owner, owner.after(step)).anyMatch(classOf(key)::equals))
          .anyMatch(owner -> leadsSomewhere(onwards, key.part(), owner, memberOf(key)));
    }
    return ownersOf(key.part())
        .anyMatch(
            owner ->
                namesIn(key, owner)
                    .anyMatch(name -> leadsSomewhere(onwards, key.part(), owner, name)));
  }

  /** What a key may mean among one owner's parts. A name may have dots of its own. */
  private Stream<String> namesIn(Versions.Key key, Owner owner) {
    return Stream.of("", owner.name() + ".", owner.after(step).name() + ".")
        .filter(key.name()::startsWith)
        .map(prefix -> key.name().substring(prefix.length()));
  }

  private boolean leadsSomewhere(List<Step> steps, Part part, Owner owner, String name) {
    String nameNow = nameAfter(steps, part, owner, name);
    Owner ownerNow = owner;
    for (Step each : steps) {
      Part sort = ownerNow.part();
      if (sort != null && each.dropped().contains(new Versions.Key(sort, ownerNow.name()))) {
        return each.version() > step.version();
      }
      ownerNow = ownerNow.after(each);
    }
    if (nameNow == null || parts.has(part, ownerNow, nameNow)) {
      return true;
    }
    return part == Part.CLASS
        ? mayHaveGone(nameNow)
        : isMember(part) && mayHaveGone(ownerNow.name());
  }

  private boolean mayHaveGone(String className) {
    return !parts.has(Part.CLASS, Owner.NONE, className)
        && later.stream()
            .flatMap(each -> each.dropped().stream())
            .anyMatch(key -> HOLDERS.contains(key.part()));
  }

  /** All that may have owned a part of that sort before this version. */
  private Stream<Owner> ownersOf(Part part) {
    return switch (part) {
      case FIELD ->
          Stream.of(owners(Part.KIND), owners(Part.DIMENSION_TYPE), Stream.of(Owner.SHARED))
              .flatMap(some -> some);
      case STORAGE -> Stream.concat(owners(Part.DIMENSION_TYPE), Stream.of(Owner.SHARED));
      case OUTBOX -> Stream.of(Owner.SHARED);
      case LAYER -> owners(Part.DIMENSION_TYPE);
      default -> Stream.of(Owner.NONE);
    };
  }

  private Stream<Owner> owners(Part sort) {
    Stream<String> former =
        onwards.stream()
            .flatMap(
                each -> Stream.concat(each.renamed().keySet().stream(), each.dropped().stream()))
            .filter(key -> key.part() == sort)
            .map(Versions.Key::name);
    return Stream.concat(parts.names(sort), former).map(name -> new Owner(sort, name));
  }

  private IllegalArgumentException refusal(String declaration, Versions.Key key) {
    String className =
        isMember(key.part())
            ? nameAfter(onwards, Part.CLASS, Owner.NONE, classOf(key).name())
            : null;
    String known;
    if (className == null) {
      known = "it has " + Names.list(parts.names(key.part()).sorted().toList());
    } else if (parts.has(Part.CLASS, Owner.NONE, className)) {
      Owner owner = new Owner(Part.CLASS, className);
      Stream<String> members =
          parts.names(key.part()).filter(name -> parts.has(key.part(), owner, name));
      known = "its " + Names.quote(className) + " has " + Names.list(members.sorted().toList());
    } else {
      known = "it has no record or enum " + Names.quote(className);
    }
    return new IllegalArgumentException(
        "version %s %s, which matches nothing in the model; %s. Correct the name, or say in a later version what became of it"
            .formatted(step.version(), declaration, known));
  }

  private static @Nullable String nameAfter(List<Step> steps, Part part, Owner owner, String name) {
    return Versions.follow(steps, part, name, owner, (step, key) -> {}).name();
  }

  private static Owner classOf(Versions.Key member) {
    return new Owner(Part.CLASS, member.name().substring(0, member.name().lastIndexOf('.')));
  }

  private static String memberOf(Versions.Key member) {
    return member.name().substring(member.name().lastIndexOf('.') + 1);
  }
}
