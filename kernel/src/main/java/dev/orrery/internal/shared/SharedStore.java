package dev.orrery.internal.shared;

import dev.orrery.Parameter;
import dev.orrery.Parameters;
import dev.orrery.Storage;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.base.Ids;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.entity.ContentHash;
import dev.orrery.internal.entity.Contents;
import dev.orrery.internal.field.ParameterDef;
import dev.orrery.internal.field.StorageDef;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.page.Column;
import dev.orrery.internal.page.CopyMode;
import dev.orrery.internal.score.Scoreboard;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** All state that belongs to no dimension. */
public final class SharedStore {
  /** What the world counts, so that no number is given out twice. */
  public enum Counter {
    ORDINALS,
    /** The parts of commands that have drawn random numbers. */
    DRAWS,
    TREES
  }

  /** The shared values, the shared storages and the timers of commands. */
  public final Contents contents;

  public final Scoreboard scoreboard;

  /** The tickets of the trees that are out of the world: a set, whose numbers mean nothing. */
  public final KeyedRows treesOut;

  private final long[] counts;

  public SharedStore(ModelDef model) {
    this(
        new Contents(
            Ids.ORDINALS,
            model,
            model.shared().values(),
            model.shared().homes().keySet(),
            List.of()),
        new Scoreboard(model.shared().objectives()),
        KeyedRows.ofNumbers(),
        new long[Counter.values().length]);
    counts[Counter.ORDINALS.ordinal()] = model.dimensions().size();
  }

  /** Shared state that takes over its parts. The counts are in the order of the counters. */
  public SharedStore(Contents contents, Scoreboard scoreboard, KeyedRows treesOut, long[] counts) {
    this.contents = contents;
    this.scoreboard = scoreboard;
    this.treesOut = treesOut;
    this.counts = counts;
  }

  public ModelDef model() {
    return contents.population.model;
  }

  public <T> T get(Parameter<T> parameter) {
    ParameterDef<T> def = (ParameterDef<T>) parameter;
    Column column = def.field().column();
    if (!model().isOwn(def)) {
      model().shared().require(parameter);
    }
    Object value = contents.variables.rows.getObject(column, 0);
    return def.type().cast(Objects.requireNonNull(value));
  }

  /** The values of all parameters. */
  public Parameters parameters() {
    Parameters all = Parameters.NONE;
    for (Parameter<?> parameter : model().parameters()) {
      all = with(all, parameter);
    }
    return all;
  }

  private <T> Parameters with(Parameters some, Parameter<T> parameter) {
    return some.with(parameter, get(parameter));
  }

  public void set(Parameters parameters) {
    parameters
        .asMap()
        .forEach(
            (parameter, value) ->
                contents.variables.rows.setObject(
                    model().shared().require(parameter).field().column(), 0, value));
  }

  /** An unchanging copy that shares every page. */
  public SharedStore freeze() {
    return share(contents.freeze(), CopyMode.FREEZE);
  }

  /** A live copy of this frozen state that shares every page. */
  public SharedStore thaw() {
    return share(contents.thaw(), CopyMode.THAW);
  }

  /** The number that a counter gives out next. */
  public long peek(Counter counter) {
    return counts[counter.ordinal()];
  }

  /** Gives out a counter's next number. */
  public long next(Counter counter, UndoLog undo) {
    long number = counts[counter.ordinal()];
    undo.onRollback(() -> counts[counter.ordinal()] = number);
    counts[counter.ordinal()]++;
    return number;
  }

  /** Sets a counter of a mirror. */
  public void set(Counter counter, long next) {
    counts[counter.ordinal()] = next;
  }

  /** A shared storage, which must be declared. */
  public KeyedRows storage(Storage<?> storage) {
    KeyedRows rows = contents.storages.get((StorageDef<?>) storage);
    if (rows == null) {
      throw new IllegalArgumentException(
          "storage %s is not declared here, or has another type of value; see sharedStorage in Model.Builder, and storage in DimensionBuilder"
              .formatted(Names.quote(storage.name())));
    }
    return rows;
  }

  public void addTo(Hasher hasher) {
    ContentHash.add(contents, hasher);
    scoreboard.addTo(hasher);
    treesOut.addTo(hasher);
    Arrays.stream(counts).forEach(hasher::add);
  }

  private SharedStore share(Contents copy, CopyMode sharing) {
    return new SharedStore(
        copy, scoreboard.share(sharing), treesOut.share(sharing), counts.clone());
  }
}
