package dev.orrery.internal.entity;

import dev.orrery.internal.base.Names;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.field.SpaceDef;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Keeps the spaces of one dimension up to date with its rows. Each is opened when first needed. */
public final class Spaces {
  private static final SpaceState[] NONE = {};

  private final Population population;
  private final EntityTable variables;

  /** The readers of a snapshot open them too, on any thread, so opening one takes a lock. */
  private volatile SpaceState[] opened = NONE;

  Spaces(Population population, EntityTable variables) {
    this.population = population;
    this.variables = variables;
  }

  /** A space's state in a population, which must be a dimension's. */
  @SuppressWarnings("ReferenceEquality") // One that is only equal takes the slow way.
  public static SpaceState stateOf(SpaceDef space, Population population) {
    Spaces spaces = population.spaces;
    if (spaces != null) {
      for (SpaceState state : spaces.opened) {
        if (state.def == space) {
          return state;
        }
      }
    }
    return find(space, population);
  }

  /** What a space with positions knows of a table. It throws if the kind is not in the space. */
  @SuppressWarnings("ReferenceEquality") // One that is only equal takes the slow way.
  public static SpaceTable tableOf(SpaceDef space, Population population, EntityTable table) {
    SpaceTable each = table.spaces;
    while (each != null && each.def != space) {
      each = each.next;
    }
    return each != null ? each : findTable(space, population, table);
  }

  @SuppressWarnings("ReferenceEquality") // The state's own is the one that its tables have.
  private static SpaceTable findTable(SpaceDef space, Population population, EntityTable table) {
    SpaceState state =
        stateOf(space, Objects.requireNonNullElse(population.formerHome, population));
    for (SpaceTable each = table.spaces; each != null; each = each.next) {
      if (each.def == state.def) {
        return each;
      }
    }
    if (!state.covers(table.number)) {
      throw state.notIn(table.kind);
    }
    // Only removed entities, and the newborns of a part of a parallel loop on that part's thread,
    // get this far.
    attach(state, table);
    return Objects.requireNonNull(table.spaces);
  }

  private static SpaceState find(SpaceDef space, Population population) {
    List<SpaceDef> known = population.model.spaces();
    if (!known.contains(space)) {
      boolean namesake = known.stream().anyMatch(own -> own.name().equals(space.name()));
      throw new IllegalArgumentException(
          "space "
              + Names.quote(space.name())
              + (namesake
                  ? " differs from the model's space of that name"
                  : " is not in the model; list it among the fields of a kind"));
    }
    Spaces spaces = population.spaces;
    if (spaces == null) {
      throw population.formerHome != null
          ? removedFromSpaces()
          : new IllegalStateException(
              "a traveller is in no space until it lands, though its fields can be read");
    }
    if (!population.mayUse(space)) {
      throw Reach.refusal("use space " + Names.quote(space.name()) + ", which has no zones");
    }
    return spaces.open(known.get(known.indexOf(space)));
  }

  /** The error for a use of a removed entity that takes more than its position. */
  public static IllegalStateException removedFromSpaces() {
    return new IllegalStateException(
        "a removed entity is in no space; read its last position, and use that");
  }

  private synchronized SpaceState open(SpaceDef space) {
    SpaceState[] before = opened;
    for (SpaceState state : before) {
      if (state.def.equals(space)) {
        return state;
      }
    }
    SpaceState[] after = Arrays.copyOf(before, before.length + 1);
    after[before.length] = ((SpaceState.Source) space).open(population, variables);
    attach(
        after[before.length],
        IntStream.range(0, 2 * population.model.kindCount())
            .mapToObj(population::tableNumbered)
            .toArray(EntityTable[]::new));
    opened = after;
    return after[before.length];
  }

  /** A table has been made. */
  void added(EntityTable table) {
    for (SpaceState state : opened) {
      attach(state, table);
    }
  }

  private static void attach(SpaceState state, @Nullable EntityTable... tables) {
    List<SpaceTable> made = new ArrayList<>();
    for (EntityTable table : tables) {
      if (table != null && state.covers(table.number)) {
        made.add(state.follow(table));
      }
    }
    // Another reader of a snapshot may come in by any table, and must find the space complete.
    VarHandle.releaseFence();
    made.forEach(known -> known.table.spaces = known);
  }

  static void entered(EntityTable table, int row) {
    for (SpaceTable each = table.spaces; each != null; each = each.next) {
      each.entered(row);
    }
  }

  static void leaving(EntityTable table, int row) {
    for (SpaceTable each = table.spaces; each != null; each = each.next) {
      each.leaving(row);
    }
  }

  static void shifted(EntityTable table, int from, int to) {
    for (SpaceTable each = table.spaces; each != null; each = each.next) {
      each.shifted(from, to);
    }
  }

  void replacing(PendingRows rows) {
    for (SpaceState state : opened) {
      if (state.covers(rows.table.number)
          && state.def.parts().stream().anyMatch(part -> rows.isWritten(part.column()))) {
        state.replacing(rows.table);
      }
    }
  }

  void replacing(SpaceDef space) {
    for (SpaceState state : opened) {
      for (int number = 0; number < 2 * population.model.kindCount(); number++) {
        EntityTable table = population.tableNumbered(number);
        if (table != null && state.covers(number) && state.def.equals(space)) {
          state.replacing(table);
        }
      }
    }
  }

  void landed(EntityTable table, int row) {
    List<SpaceDef> spaces = table.kind.spaces();
    for (int i = 0; i < spaces.size(); i++) {
      stateOf(spaces.get(i), population).landed(table, row);
    }
  }

  /** An entity is about to become another kind, or with null to be removed. */
  void becoming(EntityTable table, int row, @Nullable KindDef kind) {
    // A window's change is made again in the whole dimension, where the edges are.
    List<SpaceDef> spaces = population.window == null ? table.kind.spaces() : List.of();
    for (int i = 0; i < spaces.size(); i++) {
      if (kind == null || !kind.has(spaces.get(i))) {
        stateOf(spaces.get(i), population).quitting(table, row);
      }
    }
  }

  void discard() {
    opened = NONE;
  }
}
