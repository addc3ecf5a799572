package dev.orrery.internal.outbox;

import dev.orrery.Upgrade;
import dev.orrery.ValueList;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.command.OutboxEntry;
import dev.orrery.internal.command.OutboxEntry.OutboxAppend;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.model.OutboxDef;
import dev.orrery.internal.page.CopyMode;
import dev.orrery.internal.state.ChecksumContext;
import dev.orrery.internal.state.StatePart;
import dev.orrery.internal.state.StateReader;
import dev.orrery.internal.state.StateWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The backlogs of all a world's outboxes.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>Only the boundary reads or writes a backlog. Hooks see just how full each outbox is, and
 *       only that goes to the other nodes of a cluster.
 *   <li>How full an outbox is changes only as an input begins: a tick, a command of the host, the
 *       start or the stop. Acknowledgements are such commands, and are journaled. So the same emits
 *       are refused on any number of threads, and in a replay.
 * </ul>
 */
public final class Outboxes implements StatePart {
  /** Its name among the world's parts. */
  public static final String NAME = "outboxes";

  private final List<OutboxDef> declared;
  private final Map<String, Backlog> backlogs = new LinkedHashMap<>();

  /** For each outbox that is full, how many times over: 1 or 2. Null if there is no outbox. */
  private final @Nullable KeyedRows fullness;

  /** What the input under way has added, or null if no journal wants to know. */
  private @Nullable List<OutboxAppend> appended;

  /** Empty outboxes. */
  public Outboxes(Collection<OutboxDef> declared) {
    this(List.copyOf(declared), name -> new Backlog());
  }

  private Outboxes(List<OutboxDef> declared, Function<String, Backlog> backlogOf) {
    this.declared = declared;
    declared.forEach(outbox -> backlogs.put(outbox.name(), backlogOf.apply(outbox.name())));
    fullness = declared.isEmpty() ? null : new KeyedRows(long.class);
  }

  /** The backlog of the outbox with that name, which must exist. Any thread may ask. */
  public Backlog backlog(String outbox) {
    return Names.find("outbox", outbox, backlogs);
  }

  /** Fixes how full each outbox counts as, until the next input begins. */
  public void beginInput() {
    for (int i = 0; fullness != null && i < declared.size(); i++) {
      OutboxDef outbox = declared.get(i);
      long times = Math.min(Emitter.TICK.refusedAt, backlog(outbox.name()).size() / outbox.limit());
      if (times != fullness.numberOr(outbox.name(), 0)) {
        fullness.put(outbox.name(), times == 0 ? null : times, null);
      }
    }
    if (appended != null) {
      appended.clear();
    }
  }

  /** Throws if an outbox that keeps the event is too full to take it from that sort of code. */
  public void requireRoom(Record event, Emitter emitter) {
    for (int i = 0; fullness != null && fullness.size() > 0 && i < declared.size(); i++) {
      OutboxDef outbox = declared.get(i);
      long times = fullness.numberOr(outbox.name(), 0);
      if (times >= emitter.refusedAt && outbox.events().contains(event.getClass())) {
        // The size is left out, since a hook may see this text, and no replica knows the size.
        throw new IllegalStateException(
            "outbox %s is full: %s or more events wait for its consumer, so %s is refused"
                .formatted(
                    Names.quote(outbox.name()),
                    emitter.refusedAt * outbox.limit(),
                    event.getClass().getSimpleName()));
      }
    }
  }

  /** Adds an event to each outbox that keeps its class. */
  public void add(Record event) {
    for (int i = 0; i < declared.size(); i++) {
      OutboxDef outbox = declared.get(i);
      if (outbox.events().contains(event.getClass())) {
        // No counter would do: a backup that is put back, or a fork, would count the same again.
        OutboxEntry entry =
            new OutboxEntry(UUID.randomUUID().toString(), System.currentTimeMillis(), event);
        backlog(outbox.name()).add(entry);
        if (appended != null) {
          appended.add(new OutboxAppend(outbox.name(), entry));
        }
      }
    }
  }

  /** Keeps what each input adds from now on, for {@link #appended}. */
  public void record() {
    appended = new ArrayList<>();
  }

  /** What has been added since the last input began. */
  public ValueList<OutboxAppend> appended() {
    return appended == null || appended.isEmpty() ? ValueList.of() : ValueList.copyOf(appended);
  }

  /** Begins an input of a replay, and adds what that input had added. */
  public void replay(List<OutboxAppend> appends) {
    beginInput();
    appends.forEach(append -> backlog(append.outbox()).add(append.entry()));
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public boolean isEmpty() {
    return backlogs.values().stream().allMatch(backlog -> backlog.size() == 0);
  }

  @Override
  public boolean isHashed() {
    return false;
  }

  @Override
  public Outboxes share(CopyMode mode) {
    return new Outboxes(declared, name -> backlog(name).share(mode));
  }

  @Override
  public void addTo(Hasher hasher) {}

  @Override
  public LongSupplier checksum(ChecksumContext context) {
    return () -> 0;
  }

  @Override
  public void writeTo(StateWriter out) {
    out.tables(NAME, entries());
  }

  @Override
  public Outboxes readFrom(StateReader in) {
    Map<String, KeyedRows> saved = in.declaredTables(NAME, Upgrade.Part.OUTBOX, entries());
    return new Outboxes(declared, name -> Backlog.of(Names.find("outbox", name, saved)));
  }

  @Override
  public Map<String, KeyedRows> tables() {
    return fullness == null ? Map.of() : Map.of(NAME, fullness);
  }

  private Map<String, KeyedRows> entries() {
    Map<String, KeyedRows> tables = new LinkedHashMap<>();
    backlogs.forEach((name, backlog) -> tables.put(name, backlog.rows));
    return tables;
  }
}
