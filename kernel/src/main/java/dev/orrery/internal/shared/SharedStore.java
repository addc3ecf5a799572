package dev.orrery.internal.shared;

import dev.orrery.Parameter;
import dev.orrery.Parameters;
import dev.orrery.Storage;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.base.Ids;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.field.ParameterDef;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.outbox.Outboxes;
import dev.orrery.internal.page.Column;
import dev.orrery.internal.page.CopyMode;
import dev.orrery.internal.score.Scoreboard;
import dev.orrery.internal.state.Contents;
import dev.orrery.internal.state.StatePart;
import dev.orrery.internal.state.StateParts;
import dev.orrery.internal.state.StateReader;
import dev.orrery.internal.state.StateWriter;
import dev.orrery.internal.state.TablePart;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All state that belongs to no dimension. */
public final class SharedStore {
  /** What the world counts, so that no number is given out twice. */
  public enum Counter {
    ORDINALS("nextOrdinal"),
    /** The parts of commands that have drawn random numbers. */
    DRAWS("draws"),
    TREES("trees");

    /** Its name in a save. */
    private final String member;

    Counter(String member) {
      this.member = member;
    }
  }

  private static final String TREES_OUT = "treesOut";

  /** The shared values, the shared storages and the timers of commands. */
  public final Contents contents;

  /** The sorts of state that only the world has. */
  public final StateParts parts;

  public final Scoreboard scoreboard;

  public final Outboxes outboxes;

  /** The tickets of the trees that are out of the world: a set, whose numbers mean nothing. */
  public final KeyedRows treesOut;

  private final long[] counts;

  // A loop may read a parameter for each entity, so the way to one is kept short.
  private final ModelDef model;
  private final @Nullable Object[][] objectPages;

  /** The shared state of a new world. */
  public SharedStore(ModelDef model) {
    this(
        new Contents(
            Ids.ORDINALS,
            new Population(model),
            model.shared().values(),
            model.shared().homes().keySet(),
            List.of()),
        newParts(model),
        new long[Counter.values().length]);
    counts[Counter.ORDINALS.ordinal()] = model.dimensions().size();
  }

  private SharedStore(Contents contents, StateParts parts, long[] counts) {
    this.contents = contents;
    this.parts = parts;
    this.counts = counts;
    model = contents.population.model;
    objectPages = contents.variables.rows.blockOf(0).objects;
    scoreboard = new Scoreboard(parts);
    outboxes = parts.get(Outboxes.NAME, Outboxes.class);
    treesOut = parts.get(TREES_OUT, TablePart.class).entries();
  }

  /** A new sort of shared state goes at the end, with {@link StateParts#plus}. */
  private static StateParts newParts(ModelDef model) {
    List<StatePart> original = new ArrayList<>(Scoreboard.newParts(model.shared().objectives()));
    original.add(new TablePart(TREES_OUT, long.class));
    return StateParts.original(original).plus(new Outboxes(model.shared().outboxes().values()));
  }

  /** The frozen state that {@link #writeTo} has written. */
  public static SharedStore readFrom(StateReader in, ModelDef model) {
    SharedStore empty = new SharedStore(model);
    return new SharedStore(
            in.contents("contents", empty.contents),
            empty.parts.readFrom(in),
            Stream.of(Counter.values()).mapToLong(counter -> in.number(counter.member)).toArray())
        .freeze();
  }

  public void writeTo(StateWriter out) {
    out.contents("contents", contents);
    parts.writeTo(out);
    for (Counter counter : Counter.values()) {
      out.value(counter.member, peek(counter));
    }
  }

  /** Keeps what a command's log needs to put all back as it is now, unless it does already. */
  public void track(UndoLog undo) {
    if (contents.population.undo() == null) {
      contents.track(undo);
      parts.track(undo);
    }
  }

  /** The parts of the world's contents, and then those that only the world has. */
  List<StatePart> allParts() {
    List<StatePart> all = new ArrayList<>(contents.parts.all());
    all.addAll(parts.all());
    return all;
  }

  public ModelDef model() {
    return contents.population.model;
  }

  public <T> T get(Parameter<T> parameter) {
    ParameterDef<T> def = (ParameterDef<T>) parameter;
    Column column = def.field().column();
    if (!model.isOwn(def)) {
      model.shared().require(parameter);
    }
    Object value = objectPages[column.index()][0];
    return def.type().cast(Objects.requireNonNull(value));
  }

  /** The values of all parameters. */
  public Parameters parameters() {
    return model().parameterValues(this::get);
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

  /** Sets a counter of a replica. */
  public void set(Counter counter, long next) {
    counts[counter.ordinal()] = next;
  }

  /** A shared storage, which must be declared. */
  public KeyedRows storage(Storage<?> storage) {
    KeyedRows rows = contents.storages.get(storage);
    if (rows == null) {
      throw new IllegalArgumentException(
          "storage %s is not declared here, or has another type of value; see sharedStorage in Model.Builder, and storage in DimensionBuilder"
              .formatted(Names.quote(storage.name())));
    }
    return rows;
  }

  public void addTo(Hasher hasher) {
    contents.addTo(hasher);
    parts.addTo(hasher);
    Arrays.stream(counts).forEach(hasher::add);
  }

  private SharedStore share(Contents copy, CopyMode mode) {
    return new SharedStore(copy, parts.map(part -> part.share(mode)), counts.clone());
  }
}
