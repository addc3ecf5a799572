package dev.orrery.internal.entity;

import dev.orrery.Layer;
import dev.orrery.ValueList;
import dev.orrery.internal.base.Ids;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.field.StorageDef;
import dev.orrery.internal.job.AttachmentState;
import dev.orrery.internal.job.JobTable;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.layer.LayerCells;
import dev.orrery.internal.layer.LayerDef;
import dev.orrery.internal.layer.LayerSpec;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.page.CopyMode;
import dev.orrery.internal.page.PagedTable;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that a dimension's hooks can change: its entities, variables, storages, layers, jobs and
 * counts of ids. The world has contents too, with no entities, for its shared values, storages and
 * timers.
 */
public final class Contents {
  /** The number of a dimension's table of variables, which is not one of a population's. */
  public static final int VARIABLES = -1;

  /** The same for the world's. */
  public static final int SHARED = -2;

  public final int ordinal;
  public final Population population;

  /** One row. Its references are to the population. */
  public final EntityTable variables;

  /** In the order of declaration. */
  public final Map<StorageDef<?>, KeyedRows> storages;

  /** In the order of declaration. */
  public final Map<LayerSpec, LayerCells> layers;

  public long spawnCount;
  public long timerCount;

  /** In no hash, so that a model can show that sleeping leaves its result as it is. */
  public boolean asleep;

  /** To be changed only through {@link #jobsToChange}. */
  public JobTable jobs = JobTable.NONE;

  /**
   * In no hash. Live contents keep those that they were restored with, until attachments take them.
   */
  public ValueList<AttachmentState> attachmentStates = ValueList.of();

  /** In no hash. Null until the start hooks have run. */
  public @Nullable StartCounters lastStart;

  /** Empty contents. */
  public Contents(
      int ordinal,
      ModelDef model,
      KindDef variables,
      Collection<StorageDef<?>> storages,
      List<LayerSpec> layers) {
    this(
        ordinal,
        new Population(model),
        variables,
        new PagedTable(variables.schema()),
        newMap(storages.size()),
        newMap(layers.size()));
    storages.forEach(storage -> this.storages.put(storage, KeyedRows.ofValues()));
    layers.forEach(layer -> this.layers.put(layer, new LayerCells(layer)));
    this.variables.rows.append();
  }

  /** Contents that take over their parts. */
  public Contents(
      int ordinal,
      Population population,
      KindDef variables,
      PagedTable row,
      Map<StorageDef<?>, KeyedRows> storages,
      Map<LayerSpec, LayerCells> layers) {
    this.ordinal = ordinal;
    this.population = population;
    this.variables = new EntityTable(ordinal == Ids.ORDINALS ? SHARED : VARIABLES, variables, row);
    this.storages = storages;
    this.layers = layers;
    if (ordinal != Ids.ORDINALS && !population.model.spaces().isEmpty()) {
      population.spaces = new Spaces(population, this.variables);
    }
  }

  /** An unchanging copy that shares every page. */
  public Contents freeze() {
    return share(population.freeze(), CopyMode.FREEZE, layers.values());
  }

  /** The same without the layers, whose pages then need no copy at their next write. */
  public Contents freezeWithoutLayers() {
    return share(population.freeze(), CopyMode.FREEZE, List.of());
  }

  /** A live copy of these frozen contents that shares every page. */
  public Contents thaw() {
    return share(population.thaw(), CopyMode.THAW, layers.values());
  }

  /** Keeps what a command's log needs to put all back as it is now, unless it does already. */
  public void track(UndoLog undo) {
    if (population.undo() == null) {
      undo.save(this::saveFields);
      variables.rows.track(undo);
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

  private Contents share(Population entities, CopyMode sharing, Collection<LayerCells> kept) {
    Contents copy =
        new Contents(
            ordinal,
            entities,
            variables.kind,
            variables.rows.share(sharing),
            newMap(storages.size()),
            newMap(kept.size()));
    for (Map.Entry<StorageDef<?>, KeyedRows> storage : storages.entrySet()) {
      copy.storages.put(storage.getKey(), storage.getValue().share(sharing));
    }
    for (LayerCells layer : kept) {
      copy.layers.put(layer.spec, layer.share());
    }
    copy.spawnCount = spawnCount;
    copy.timerCount = timerCount;
    copy.asleep = asleep;
    copy.attachmentStates = attachmentStates;
    copy.lastStart = lastStart;
    copy.jobs = jobs.share(sharing);
    return copy;
  }

  /** The book of jobs, which from now on is this dimension's own. */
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

  /** Most dimensions have no storage and no layer, and then no map either. */
  private static <K, V> Map<K, V> newMap(int size) {
    return size == 0 ? Map.of() : new LinkedHashMap<>();
  }
}
