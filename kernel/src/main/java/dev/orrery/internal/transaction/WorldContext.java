package dev.orrery.internal.transaction;

import dev.orrery.Command;
import dev.orrery.Dimension;
import dev.orrery.EntityId;
import dev.orrery.EntityTree;
import dev.orrery.LocalWorld;
import dev.orrery.Model;
import dev.orrery.Outcome;
import dev.orrery.Parameter;
import dev.orrery.Parameters;
import dev.orrery.RandomStream;
import dev.orrery.Refusal;
import dev.orrery.Residents;
import dev.orrery.TimerId;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.Ids;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.command.OutboxEntry;
import dev.orrery.internal.command.OutcomeValue;
import dev.orrery.internal.dimension.CommandStep;
import dev.orrery.internal.dimension.Directory;
import dev.orrery.internal.dimension.Output;
import dev.orrery.internal.dimension.RandomStreams;
import dev.orrery.internal.dimension.Task;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.job.Extension.JobService;
import dev.orrery.internal.job.LimitLog;
import dev.orrery.internal.job.WorldInternals;
import dev.orrery.internal.model.CommandTypes;
import dev.orrery.internal.model.MessageTypes;
import dev.orrery.internal.model.TypeDef.DimensionSpec;
import dev.orrery.internal.outbox.Emitter;
import dev.orrery.internal.shard.Shards;
import dev.orrery.internal.shared.SharedReader;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.teleport.PackedTree;
import dev.orrery.internal.transaction.CommandRunner.CommandObserver;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The world as one command sees it. */
final class WorldContext extends SharedReader
    implements LocalWorld, WorldInternals, OutboxEntry.Source {
  private static final String WHAT = CommandStep.WHAT;

  private final Transaction transaction;

  private final String name;
  private final Directory directory;
  private final MessageTypes messageTypes;
  private DimensionLifecycle lifecycle;
  private @Nullable RandomStreams random;
  @Nullable CommandObserver observer;

  /** Kept short of a stack overflow, which could strike where it cannot be undone. */
  private int depth;

  WorldContext(Lease lease, Transaction transaction, DimensionLifecycle lifecycle, String name) {
    super(lease, transaction.live.shared(), null);
    this.transaction = transaction;
    this.lifecycle = lifecycle;
    this.name = name;
    directory = transaction.live.registry().directory;
    messageTypes = shared.model().messageTypes();
  }

  @Override
  public <R extends @Nullable Object> R run(Command<R> command) {
    check();
    depth++;
    try {
      return runPart(command);
    } catch (RuntimeException | Error thrown) {
      // What it did before it threw can only be undone with all the rest.
      transaction.fail(thrown);
      throw thrown;
    } finally {
      depth--;
    }
  }

  @Override
  public <R extends @Nullable Object> Outcome<R> attempt(Command<R> command) {
    check();
    messageTypes.commands().require(command);
    DimensionLifecycle outerLifecycle = lifecycle;
    RandomStreams outerRandom = random;
    Transaction.Savepoint point = transaction.savepoint();
    lifecycle = new DimensionLifecycle(transaction);
    // Streams of its own, so that undoing it takes back no draw but its own.
    random = null;
    try {
      R answer = run(command);
      check();
      outerLifecycle.absorb(lifecycle);
      return OutcomeValue.done(answer);
    } catch (RuntimeException | Error thrown) {
      Throwable failure = Objects.requireNonNullElse(transaction.failure(), thrown);
      if (transaction.isBeyondRepair()) {
        throw thrown;
      }
      transaction.editor.change(() -> lifecycle.rollBackTo(point));
      return OutcomeValue.<R>failed(failure).forTheWorld();
    } finally {
      lifecycle = outerLifecycle;
      random = outerRandom;
    }
  }

  private <R extends @Nullable Object> R runPart(Command<R> command) {
    messageTypes.commands().require(command);
    if (command instanceof Command.InDimension<R> work) {
      return answerOf(ordinalOf(work.dimension()), new CommandStep.RunIn(work));
    }
    if (command instanceof Command.OnEntity<R> work) {
      EntityId id = work.entity();
      return answerOf(holderOf(id), new CommandStep.RunOn(work, id));
    }
    if (depth > CommandTypes.MAX_DEPTH) {
      throw new IllegalStateException(
          "commands may run commands at most " + CommandTypes.MAX_DEPTH + " deep");
    }
    return command.run(this);
  }

  @Override
  public <R extends @Nullable Object> R in(String dimension, Function<Dimension, R> work) {
    check();
    return answerOf(ordinalOf(dimension), new CommandStep.Local(work));
  }

  @Override
  public List<String> dimensionNames() {
    check();
    return directory.names();
  }

  @Override
  public void addDimension(String dimension, String type) {
    check();
    lifecycle.add(new DimensionSpec(dimension, shared.model().type(type), null));
  }

  @Override
  public void addDimension(String dimension, String type, Record creation) {
    check();
    lifecycle.add(
        new DimensionSpec(
            dimension, shared.model().type(type), Objects.requireNonNull(creation, "creation")));
  }

  @Override
  public void removeDimension(String dimension, Residents residents) {
    check();
    lifecycle.remove(dimension, residents);
  }

  @Override
  public boolean isQuarantined(String dimension) {
    check();
    return directory.get(dimension).quarantined();
  }

  @Override
  public boolean endQuarantine(String dimension) {
    check();
    return lifecycle.resume(dimension);
  }

  @Override
  public Optional<String> locate(EntityId id) {
    check();
    int holder = transaction.live.shards().holderOf(id.value());
    return Optional.ofNullable(transaction.live.registry().find(holder)).map(entry -> entry.name);
  }

  @Override
  public Optional<Refusal> teleport(EntityId id, String destination) {
    check();
    Objects.requireNonNull(destination, "the destination is null");
    return perform(holderOf(id), new CommandStep.Depart(id, destination)).firstRefusal();
  }

  @Override
  public EntityTree takeOut(EntityId id) {
    check();
    int holder = holderOf(id);
    long serial = shared.next(SharedStore.Counter.TREES, transaction.undo);
    PackedTree tree =
        transaction
            .live
            .outputs()
            .tickets
            .issue(answerOf(holder, new CommandStep.Pack(id, serial)));
    change(() -> shared.treesOut.put(tree.ticket(), 0L, transaction.undo));
    if (observer != null) {
      observer.tookOut(tree);
    }
    return tree;
  }

  @Override
  public void putBack(EntityTree tree, String dimension) {
    check();
    Objects.requireNonNull(tree, "the tree is null");
    int ordinal = ordinalOf(dimension);
    if (!(tree instanceof PackedTree packed)
        || !packed.fits(shared.model())
        || shared.treesOut.get(packed.ticket()) == null) {
      throw new IllegalStateException(
          tree
              + " is not out of this world: it has been put back already, or was taken from"
              + " another");
    }
    change(() -> shared.treesOut.put(packed.ticket(), null, transaction.undo));
    perform(ordinal, new CommandStep.Unpack(packed));
  }

  @Override
  public <T> void setParameter(Parameter<T> parameter, T value) {
    check();
    shared.set(Parameters.of(parameter, value));
  }

  @Override
  public void addObjective(String objective) {
    check();
    shared.scoreboard.addObjective(objective, transaction.undo);
  }

  @Override
  public void removeObjective(String objective) {
    check();
    shared.scoreboard.removeObjective(objective, transaction.undo);
  }

  @Override
  public void addTeam(String team) {
    check();
    change(shared.scoreboard.addTeam(team, transaction.undo));
  }

  @Override
  public void removeTeam(String team) {
    check();
    change(shared.scoreboard.removeTeam(team, transaction.undo));
  }

  @Override
  public void joinTeam(String team, String holder) {
    check();
    change(
        shared.scoreboard.setTeam(
            holder, Objects.requireNonNull(team, "the team is null"), transaction.undo));
  }

  @Override
  public boolean leaveTeam(String holder) {
    check();
    boolean hadOne = shared.scoreboard.teamOf(holder) != null;
    change(shared.scoreboard.setTeam(holder, null, transaction.undo));
    return hadOne;
  }

  @Override
  public TimerId setTimer(long delayTicks, Command<?> command) {
    return schedule(delayTicks, new Scheduled(command, 0));
  }

  @Override
  public TimerId setRepeatingTimer(long delayTicks, long periodTicks, Command<?> command) {
    if (periodTicks < 1) {
      throw new IllegalArgumentException("a timer's period is at least 1 tick, not " + periodTicks);
    }
    return schedule(delayTicks, new Scheduled(command, periodTicks));
  }

  @Override
  public boolean cancelTimer(TimerId timer) {
    check();
    return transaction.editor.cancelTimer(timer);
  }

  @Override
  public void send(String dimension, Record message) {
    check();
    transaction.hold(Output.Message.to(directory.get(dimension), message));
  }

  @Override
  public void emit(Record event) {
    check();
    messageTypes.requireEvent(event.getClass());
    shared.outboxes.requireRoom(event, Emitter.UNDOABLE);
    transaction.hold(new Output.Emitted(Names.WORLD, event));
  }

  @Override
  public void acknowledge(String outbox, @Nullable String key) {
    if (key != null) {
      shared.outboxes.backlog(outbox).acknowledge(key);
    }
  }

  @Override
  public OutboxEntry.OutboxBatch oldestOf(String outbox) {
    return shared.outboxes.backlog(outbox).oldest();
  }

  @Override
  public RandomStream random(String stream) {
    check();
    if (random == null) {
      random =
          RandomStreams.forCommand(
              transaction.live.world(), Ids.ORDINALS, transaction.tick, transaction.undo);
    }
    return random.open(lease, stream);
  }

  @Override
  public <S extends JobService> S service(Class<S> type) {
    return transaction.live.world().jobs().service(type);
  }

  @Override
  public LimitLog limiter() {
    return transaction.live.world().jobs().limiter;
  }

  @Override
  public int ordinal() {
    return Ids.ORDINALS;
  }

  @Override
  public Model model() {
    return shared.model();
  }

  @Override
  public String typeOf(String dimension) {
    return directory.get(dimension).type().name();
  }

  private TimerId schedule(long delayTicks, Scheduled scheduled) {
    check();
    messageTypes.commands().require(scheduled.command());
    return transaction.editor.setTimer(RowAddress.NOWHERE, transaction.tick, delayTicks, scheduled);
  }

  private Transaction.Done perform(int ordinal, CommandStep step) {
    return transaction.perform(ordinal, new Task.Work(transaction.tick, name, step));
  }

  @SuppressWarnings({
    "unchecked",
    "NullAway",
    "TypeParameterUnusedInFormals"
  }) // The errand answers an R.
  private <R extends @Nullable Object> R answerOf(int ordinal, CommandStep step) {
    if (observer != null && !(step instanceof CommandStep.Pack)) {
      observer.entered(ordinal);
    }
    return (R) perform(ordinal, step).answer();
  }

  private int ordinalOf(String dimension) {
    return directory.get(dimension).ordinal();
  }

  private int holderOf(EntityId id) {
    int holder =
        transaction.live.shards().holderOf(Objects.requireNonNull(id, "the id is null").value());
    if (holder == Shards.NOWHERE) {
      throw new IllegalArgumentException("there is no entity " + id + " in the world");
    }
    return holder;
  }

  private void change(Runnable steps) {
    transaction.editor.change(steps);
  }

  private void check() {
    lease.checkRead(WHAT);
    if (!lease.isInnermost()) {
      throw new IllegalStateException(
          "the World of %s was used inside %s; return what you need from there first"
              .formatted(name, Lease.describeCaller()));
    }
    if (transaction.failure() != null) {
      throw new IllegalStateException(
          name + " went on after a part of it had failed", transaction.failure());
    }
  }
}
