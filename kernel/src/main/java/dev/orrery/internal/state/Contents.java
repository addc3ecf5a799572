package dev.orrery.internal.state;

import dev.orrery.Layer;
import dev.orrery.ValueList;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.base.Ids;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.entity.CellValues;
import dev.orrery.internal.entity.EntityEditor;
import dev.orrery.internal.entity.EntityHash;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.IdCounters;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.StartCounters;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.field.SpaceDef;
import dev.orrery.internal.field.StorageDef;
import dev.orrery.internal.job.Extension.Attachment;
import dev.orrery.internal.job.JobTable;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.layer.LayerCells;
import dev.orrery.internal.layer.LayerDef;
import dev.orrery.internal.layer.LayerSpec;
import dev.orrery.internal.page.CopyMode;
import dev.orrery.internal.page.PagedTable;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that a dimension's hooks can change, as {@linkplain StatePart parts}. The world has contents
 * too, with no entities, for its shared values, storages and timers.
 */
public final class Contents {
  private static final String RESERVED_IDS = "reservedIds";
  private static final String GENERATED_ZONES = "generatedZones";

  public final int ordinal;
  public final StateParts parts;

  // Hooks reach these parts too often to search for them.
  public final IdCounters counters;
  public final EntityTable variables;
  public final Storages storages;
  public final Layers layers;
  public final Population population;
  public final JobTable jobs;

  /** In no hash, so that a model can show that sleeping leaves its result as it is. */
  public boolean asleep;

  /**
   * In no hash. Live contents keep those that they were restored with, until attachments take them.
   */
  public ValueList<Attachment.State> attachmentStates = ValueList.of();

  /** In no hash. Null until the start hooks have run. */
  public @Nullable StartCounters lastStart;

  /** Contents that are empty, but for any entities in the population. */
  public Contents(
      int ordinal,
      Population population,
      KindDef variables,
      Collection<StorageDef<?>> storages,
      List<LayerSpec> layers) {
    this(ordinal, newParts(ordinal, population, variables, storages, layers));
  }

  private Contents(int ordinal, StateParts parts) {
    this.ordinal = ordinal;
    this.parts = parts;
    counters = parts.get(CorePart.Counters.NAME, CorePart.Counters.class).counts();
    storages = parts.get(Storages.NAME, Storages.class);
    layers = parts.get(Layers.NAME, Layers.class);
    population = parts.get(CorePart.Entities.NAME, CorePart.Entities.class).population();
    jobs = parts.get(CorePart.Jobs.NAME, CorePart.Jobs.class).table();
    CorePart.Variables own = parts.get(CorePart.Variables.NAME, CorePart.Variables.class);
    own.population = population;
    variables = own.row;
    if (ordinal != Ids.ORDINALS) {
      population.openSpaces(variables);
    }
  }

  /** Their order is a part of the stored formats. A new sort of state goes after the last plus. */
  private static StateParts newParts(
      int ordinal,
      Population population,
      KindDef variables,
      Collection<StorageDef<?>> storages,
      List<LayerSpec> layers) {
    PagedTable row = new PagedTable(variables.schema());
    row.append();
    int number = ordinal == Ids.ORDINALS ? EntityTable.SHARED : EntityTable.VARIABLES;
    return StateParts.original(
            List.of(
                new CorePart.Counters(new IdCounters(0, 0)),
                new CorePart.Variables(new EntityTable(number, variables, row)),
                Storages.of(storages),
                Layers.of(layers)))
        .plus(new TablePart(RESERVED_IDS, long.class))
        .plus(new TablePart(GENERATED_ZONES, long.class))
        .thenOriginal(new CorePart.Entities(population), new CorePart.Jobs(new JobTable()));
  }

  /** An unchanging copy that shares every page. */
  public Contents freeze() {
    return share(parts, CopyMode.FREEZE);
  }

  /**
   * An unchanging copy that lacks the layers, whose pages then need no copy at their next write.
   */
  public Contents freezeWithoutLayers() {
    return share(parts.map(part -> part instanceof Layers ? Layers.NONE : part), CopyMode.FREEZE);
  }

  /** A live copy of these frozen contents that shares every page. */
  public Contents thaw() {
    return share(parts, CopyMode.THAW);
  }

  private Contents share(StateParts kept, CopyMode mode) {
    Contents copy = new Contents(ordinal, kept.map(part -> part.share(mode)));
    copy.asleep = asleep;
    copy.attachmentStates = attachmentStates;
    copy.lastStart = lastStart;
    return copy;
  }

  /** Contents for a zone's window. They have drafts of these layers, and all else is only read. */
  public Contents around(Population window) {
    Contents around = new Contents(ordinal, parts.map(part -> forWindow(part, window)));
    around.asleep = asleep;
    return around;
  }

  private static StatePart forWindow(StatePart part, Population window) {
    if (part instanceof Layers own) {
      return own.drafts();
    } else if (part instanceof CorePart.Variables own) {
      return own.over(own.row.rows);
    }
    return part instanceof CorePart.Entities ? new CorePart.Entities(window) : part;
  }

  public EntityEditor newEditor() {
    return new EntityEditor(ordinal, population, counters);
  }

  /** The next of the ids that each zone has set aside. */
  public KeyedRows reservedIds() {
    return parts.get(RESERVED_IDS, TablePart.class).entries();
  }

  /** The zones that have been generated. */
  public KeyedRows generatedZones() {
    return parts.get(GENERATED_ZONES, TablePart.class).entries();
  }

  /** Keeps what a command's log needs to put all back as it is now, unless it does already. */
  public void track(UndoLog undo) {
    if (population.undo() == null) {
      undo.save(this::saveFields);
      parts.track(undo);
    }
  }

  private Runnable saveFields() {
    boolean slept = asleep;
    StartCounters started = lastStart;
    return () -> {
      asleep = slept;
      lastStart = started;
    };
  }

  /** Adds all that a model can observe to the state hash. The tables must have no gaps. */
  public void addTo(Hasher hasher) {
    parts.addTo(hasher);
  }

  /**
   * Adds the counts, the variables, and one entity in {@code stride}, picked by the turn. Only a
   * journal of format 1 is checked in this way.
   */
  public void addSample(Hasher hasher, long turn, long stride) {
    EntityHash hash = new EntityHash(population, hasher);
    hasher.add(counters.entities).add(counters.timers).add(population.timers.rows().size());
    if (jobs.started > 0) {
      hasher.add(jobs.started).add(jobs.rows.size());
    }
    hash.addOutline(variables, 0);
    storages.forEach((storage, rows) -> hasher.add(rows.size()));
    hash.addSample(turn, stride);
  }

  /** The memory in all pages. A value counts as its reference alone, so no entity is visited. */
  public long bytes() {
    return parts.bytes();
  }

  /** About the memory in all pages, and in the values that they hold. It visits each value. */
  public long bytesWithValues() {
    return bytes()
        + parts.all().stream()
            .flatMap(part -> part.pagedTables().stream())
            .mapToLong(CellValues::bytesOf)
            .sum();
  }

  /** Writes all but {@link #asleep}, which a save keeps with the dimension. */
  public void writeTo(StateWriter out) {
    parts.writeTo(out);
    out.value("attachments", attachmentStates);
    out.value("lastStart", lastStart);
  }

  /** Frozen contents with the declarations of these empty ones, and what {@link #writeTo} wrote. */
  public Contents readFrom(StateReader in) {
    Contents read = new Contents(ordinal, parts.readFrom(in));
    // Format 1 has neither.
    if (in.has("attachments")) {
      read.attachmentStates = in.values("attachments", Attachment.State.class);
      read.lastStart = in.value("lastStart", StartCounters.class);
    }
    return read.freeze();
  }

  /** The length of a bounded space along an axis. */
  public double lengthOf(SpaceDef space, int axis) {
    return numberIn(space.variables().get(axis));
  }

  /** The least coordinate of a bounded space along an axis. */
  public double originOf(SpaceDef space, int axis) {
    return space.origin().isEmpty() ? 0 : numberIn(space.origin().get(axis));
  }

  private double numberIn(FieldDef variable) {
    return ((Number) Objects.requireNonNull(variables.cell(variable, 0))).doubleValue();
  }

  /** The cells of a layer, which must be declared. */
  public LayerCells layer(Layer layer, String dimension) {
    LayerCells cells = layers.get(((LayerDef) layer).spec());
    if (cells == null) {
      throw new IllegalArgumentException(
          "dimension %s has no layer %s, or one that is declared differently; see layers in DimensionBuilder"
              .formatted(Names.quote(dimension), Names.quote(layer.name())));
    }
    return cells;
  }
}
