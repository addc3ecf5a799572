package dev.orrery.internal.entity;

import dev.orrery.Layer;
import dev.orrery.ValueList;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.base.Ids;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.field.StorageDef;
import dev.orrery.internal.job.Extension.Attachment;
import dev.orrery.internal.job.JobTable;
import dev.orrery.internal.job.JobTable.NamedJob;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.layer.LayerCells;
import dev.orrery.internal.layer.LayerDef;
import dev.orrery.internal.layer.LayerSpec;
import dev.orrery.internal.page.CopyMode;
import dev.orrery.internal.page.PagedTable;
import dev.orrery.internal.state.Layers;
import dev.orrery.internal.state.StateParts;
import dev.orrery.internal.state.StateReader;
import dev.orrery.internal.state.StateWriter;
import dev.orrery.internal.state.Storages;
import dev.orrery.internal.state.TablePart;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a dimension's hooks can change: its counts of ids, variables, entities and jobs, and its
 * {@linkplain StatePart parts}. The world has contents too, with no entities, for its shared
 * values, storages and timers.
 *
 * <p>The order in which {@link #addTo} and {@link #writeTo} go through them is a part of the stored
 * formats.
 */
public final class Contents {
  /** The number of a dimension's table of variables, which is not one of a population's. */
  public static final int VARIABLES = -1;

  /** The number of the world's table of shared values. */
  public static final int SHARED = -2;

  private static final String RESERVED_IDS = "reservedIds";
  private static final String GENERATED_ZONES = "generatedZones";

  public final int ordinal;
  public final Population population;

  /** One row. Its references are to the population. */
  public final EntityTable variables;

  public final StateParts parts;

  // Hooks reach these two parts too often to search for them.
  public final Storages storages;
  public final Layers layers;

  public long spawnCount;
  public long timerCount;

  /** In no hash, so that a model can show that sleeping leaves its result as it is. */
  public boolean asleep;

  /** To be changed only through {@link #jobsToChange}. */
  public JobTable jobs = JobTable.NONE;

  /**
   * In no hash. Live contents keep those that they were restored with, until attachments take them.
   */
  public ValueList<Attachment.State> attachmentStates = ValueList.of();

  /** In no hash. Null until the start hooks have run. */
  public @Nullable StartCounters lastStart;

  /** A writer that takes entities too. */
  public interface Writer extends StateWriter {
    void variables(String member, EntityTable variables);

    void population(String member, Population population);

    void contents(String member, Contents contents);

    /** Whether it writes for another node, where the run goes on, and not for a save. */
    boolean isForNode();
  }

  /** A reader that gives entities too. */
  public interface Reader extends StateReader {
    /** Reads a table of one row. */
    PagedTable variables(String member, KindDef declared);

    /** Reads live entities, and checks the references of the variables against them. */
    Population population(String member, EntityTable variables);

    /** Reads frozen contents with the declarations of some empty ones. */
    Contents contents(String member, Contents empty);
  }

  /** Contents that are empty, but for any entities in the population. */
  public Contents(
      int ordinal,
      Population population,
      KindDef variables,
      Collection<StorageDef<?>> storages,
      List<LayerSpec> layers) {
    this(
        ordinal,
        population,
        variables,
        new PagedTable(variables.schema()),
        newParts(storages, layers));
    this.variables.rows.append();
  }

  private Contents(
      int ordinal, Population population, KindDef variables, PagedTable row, StateParts parts) {
    this.ordinal = ordinal;
    this.population = population;
    this.variables = new EntityTable(ordinal == Ids.ORDINALS ? SHARED : VARIABLES, variables, row);
    this.parts = parts;
    storages = parts.get(Storages.NAME, Storages.class);
    layers = parts.get(Layers.NAME, Layers.class);
    if (ordinal != Ids.ORDINALS && !population.model.spaces().isEmpty()) {
      population.spaces = new Spaces(population, this.variables);
    }
  }

  /** A new sort of state of a dimension goes at the end, with {@link StateParts#plus}. */
  private static StateParts newParts(Collection<StorageDef<?>> storages, List<LayerSpec> layers) {
    return StateParts.original(List.of(Storages.of(storages), Layers.of(layers)))
        .plus(new TablePart(RESERVED_IDS, long.class))
        .plus(new TablePart(GENERATED_ZONES, long.class));
  }

  /** An unchanging copy that shares every page. */
  public Contents freeze() {
    return share(population.freeze(), CopyMode.FREEZE, parts);
  }

  /**
   * An unchanging copy that lacks the layers, whose pages then need no copy at their next write.
   */
  public Contents freezeWithoutLayers() {
    return share(
        population.freeze(),
        CopyMode.FREEZE,
        parts.map(part -> part instanceof Layers ? Layers.NONE : part));
  }

  /** A live copy of these frozen contents that shares every page. */
  public Contents thaw() {
    return share(population.thaw(), CopyMode.THAW, parts);
  }

  /** Contents for a zone's window. They have drafts of these layers, and all else is only read. */
  public Contents around(Population window) {
    StateParts drafts = parts.map(part -> part instanceof Layers own ? own.drafts() : part);
    Contents around = new Contents(ordinal, window, variables.kind, variables.rows, drafts);
    around.asleep = asleep;
    return around;
  }

  /** The next of the ids that each zone has set aside. */
  public KeyedRows reservedIds() {
    return parts.get(RESERVED_IDS, TablePart.class).entries();
  }

  /** The zones that have been generated. */
  public KeyedRows generatedZones() {
    return parts.get(GENERATED_ZONES, TablePart.class).entries();
  }

  private Contents share(Population entities, CopyMode mode, StateParts kept) {
    Contents copy =
        new Contents(
            ordinal,
            entities,
            variables.kind,
            variables.rows.share(mode),
            kept.map(part -> part.share(mode)));
    copy.spawnCount = spawnCount;
    copy.timerCount = timerCount;
    copy.asleep = asleep;
    copy.attachmentStates = attachmentStates;
    copy.lastStart = lastStart;
    copy.jobs = jobs.share(mode);
    return copy;
  }

  /** Keeps what a command's log needs to put all back as it is now, unless it does already. */
  public void track(UndoLog undo) {
    if (population.undo() == null) {
      undo.save(this::saveFields);
      variables.rows.track(undo);
      parts.track(undo);
      population.track(undo);
    }
  }

  private Runnable saveFields() {
    long spawned = spawnCount;
    long timersSet = timerCount;
    boolean slept = asleep;
    StartCounters started = lastStart;
    return () -> {
      spawnCount = spawned;
      timerCount = timersSet;
      asleep = slept;
      lastStart = started;
    };
  }

  /** Adds all that a model can observe to the state hash. The tables must have no gaps. */
  public void addTo(Hasher hasher) {
    EntityHash entities = new EntityHash(population, hasher);
    hasher.add(spawnCount).add(timerCount);
    entities.addTable(variables);
    parts.addTo(hasher);
    entities.addPopulation();
    jobs.addTo(hasher);
  }

  /** The memory in all pages. A value counts as its reference alone, so no entity is visited. */
  public long bytes() {
    return variables.rows.bytes() + parts.bytes() + population.bytes() + jobs.rows.bytes();
  }

  /** About the memory in all pages, and in the values that they hold. It visits each value. */
  public long bytesWithValues() {
    List<PagedTable> tables =
        new ArrayList<>(List.of(variables.rows, jobs.rows, population.timers.rows()));
    population.occupiedTables().forEach(table -> tables.add(table.rows));
    parts.all().forEach(part -> part.tables().values().forEach(table -> tables.add(table.rows())));
    return bytes() + Long.BYTES * tables.stream().mapToLong(CellValues::weightOf).sum();
  }

  /** Writes all but {@link #asleep}, which a save keeps with the dimension. */
  public void writeTo(Writer out) {
    out.value("spawned", spawnCount);
    out.value("timersSet", timerCount);
    out.variables("variables", variables);
    parts.writeTo(out);
    out.population("population", population);
    out.value("jobsStarted", jobs.started);
    out.value("jobsLeftOut", out.isForNode() ? jobs.lost : jobs.leftOut());
    out.table("jobs", jobs.rows);
    out.value("attachments", attachmentStates);
    out.value("lastStart", lastStart);
    if (out.isForNode()) {
      out.value("anonymousJobs", jobs.anonymous);
    }
  }

  /** Frozen contents with the declarations of these empty ones, and what {@link #writeTo} wrote. */
  public Contents readFrom(Reader in) {
    PagedTable row = in.variables("variables", variables.kind);
    Population entities =
        in.population("population", new EntityTable(VARIABLES, variables.kind, row));
    Contents read = new Contents(ordinal, entities, variables.kind, row, parts.readFrom(in));
    read.spawnCount = in.number("spawned");
    read.timerCount = in.number("timersSet");
    read.jobs =
        new JobTable(
            in.table("jobs", JobTable.SCHEMA, NamedJob.class),
            in.number("jobsStarted"),
            in.count("jobsLeftOut"));
    read.jobs.anonymous = in.has("anonymousJobs") ? in.count("anonymousJobs") : 0;
    // Format 1 has neither.
    if (in.has("attachments")) {
      read.attachmentStates = in.values("attachments", Attachment.State.class);
      read.lastStart = in.value("lastStart", StartCounters.class);
    }
    return read.freeze();
  }

  /** The table of jobs, which from now on is this dimension's own. */
  public JobTable jobsToChange() {
    if (jobs == JobTable.NONE) {
      jobs = new JobTable(new PagedTable(JobTable.SCHEMA), 0, 0);
    }
    return jobs;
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
