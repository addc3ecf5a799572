package dev.orrery.internal.dimension;

import dev.orrery.Box;
import dev.orrery.Command;
import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.Job;
import dev.orrery.JobId;
import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.Outcome;
import dev.orrery.Query;
import dev.orrery.RandomStream;
import dev.orrery.Slice;
import dev.orrery.TimerId;
import dev.orrery.ValueList;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.access.PageSlice;
import dev.orrery.internal.access.SliceAudit;
import dev.orrery.internal.access.SplitMix;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.base.Ids;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.entity.EntityEditor;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.job.Extension.Attachment;
import dev.orrery.internal.job.Extension.JobService;
import dev.orrery.internal.job.LimitLog;
import dev.orrery.internal.job.WorldInternals.DimensionInternals;
import dev.orrery.internal.probe.Probe.HookTimes;
import dev.orrery.internal.scheduler.Attachments;
import dev.orrery.internal.scheduler.DimensionJobs;
import dev.orrery.internal.scheduler.PendingJob;
import dev.orrery.internal.shared.WriteBuffer;
import dev.orrery.internal.state.Contents;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The dimension as one call of a hook sees it. */
class HookContext extends DimensionReader implements Dimension, DimensionInternals {
  final Tools tools;
  final @Nullable HookTimes times;

  /** What all the hooks of one dimension work with. */
  record Tools(
      WorldEnvironment world,
      EntityEditor editor,
      OutputBuffer outputs,
      RandomStreams random,
      DimensionJobs jobs,
      Attachments attachments,
      @Nullable SliceAudit audit,
      boolean rehearsal) {}

  HookContext(Lease lease, DimensionState state, Tools tools, @Nullable HookTimes times) {
    this(lease, state, tools, tools.outputs.draft, times);
  }

  HookContext(
      Lease lease,
      DimensionState state,
      Tools tools,
      WriteBuffer buffer,
      @Nullable HookTimes times) {
    super(lease, state, tools.world.shared(), buffer);
    this.tools = tools;
    this.times = times;
  }

  @Override
  public Entity spawn(Kind kind) {
    return lease.handle(lease.editor(WHAT).spawn(kind));
  }

  @Override
  public void forEachSlice(Query query, Consumer<Slice> body) {
    PageSlice.forEach(lease, query, tools.audit, body);
  }

  @Override
  public void inParallel(Query query, BiConsumer<Dimension, Collection<Entity>> body) {
    mapInParallel(query, withNoResult(body));
  }

  @Override
  public void inParallel(Box box, BiConsumer<Dimension, Box> body) {
    mapInParallel(box, withNoResult(body));
  }

  @Override
  public <R extends @Nullable Object> List<R> mapInParallel(
      Query query, BiFunction<Dimension, Collection<Entity>, R> body) {
    return new ParallelLoop(this).overEntities(query, body);
  }

  @Override
  public <R extends @Nullable Object> List<R> mapInParallel(
      Box box, BiFunction<Dimension, Box, R> body) {
    return new ParallelLoop(this).overTiles(box, body);
  }

  private static <T> BiFunction<Dimension, T, Boolean> withNoResult(BiConsumer<Dimension, T> body) {
    Objects.requireNonNull(body, "body");
    return (part, given) -> {
      body.accept(part, given);
      return true;
    };
  }

  /** Hands something to the output buffer. */
  void output(Output output) {
    tools.outputs.add(output);
  }

  /** Hands all of them to the output buffer, or throws and hands it none. */
  final void outputAll(List<Output> outputs) {
    tools.outputs.requireRoomFor(outputs);
    outputs.forEach(this::output);
  }

  @Override
  public RandomStream random(String name) {
    lease.checkRead(WHAT);
    return tools.random.open(lease, name);
  }

  @Override
  public void send(String dimension, Record message) {
    lease.checkRead(WHAT);
    output(Output.Message.to(tools.world.directory().get(dimension), message));
  }

  @Override
  public void submit(Command<?> command) {
    lease.checkRead(WHAT);
    shared.model().messageTypes().commands().require(command);
    Output.CommandCall order =
        new Output.CommandCall(
            state.contents().ordinal, command, state.type().outcomeHook(command) != null);
    output(order);
  }

  @Override
  public void emit(Record event) {
    lease.checkRead(WHAT);
    shared.model().messageTypes().requireEvent(event.getClass());
    shared.outboxes.requireRoom(event, tools.outputs.emitter());
    output(new Output.Emitted(name(), event));
  }

  @Override
  public TimerId setTimer(long delayTicks, Record value) {
    EntityEditor editor = lease.editor(WHAT);
    if (!state.type().onTimer().containsKey(value.getClass())) {
      throw new IllegalArgumentException(
          this + " has no onTimer hook for " + value.getClass().getSimpleName());
    }
    return editor.setTimer(RowAddress.NOWHERE, lease.tick(), delayTicks, value);
  }

  @Override
  public boolean cancelTimer(TimerId timer) {
    return lease.editor(WHAT).cancelTimer(timer);
  }

  @Override
  public JobId startJob(Job<?> job) {
    return start(0, job, null);
  }

  @Override
  public JobId startJob(long dueTicks, Job<?> job) {
    return start(checkDue(dueTicks), job, null);
  }

  @Override
  public <R extends @Nullable Object> JobId startJob(
      Job<R> job, BiConsumer<Dimension, Outcome<R>> callback) {
    return start(0, job, forAnyOutcome(callback));
  }

  @Override
  public <R extends @Nullable Object> JobId startJob(
      long dueTicks, Job<R> job, BiConsumer<Dimension, Outcome<R>> callback) {
    return start(checkDue(dueTicks), job, forAnyOutcome(callback));
  }

  @Override
  public int pendingJobs() {
    lease.checkRead(WHAT);
    return tools.jobs.pending();
  }

  @Override
  public boolean cancelJob(JobId job) {
    EntityEditor editor = lease.editor(WHAT);
    PendingJob ticket = tools.jobs.find(Objects.requireNonNull(job, "the id is null").value());
    if (ticket != null) {
      editor.change(
          () -> {
            tools.jobs.cancel(ticket);
            tools.outputs.announce(
                new Output.Emitted(
                    name(), ticket.ended(Outcome.Status.CANCELLED, "it was cancelled")));
          });
    }
    return ticket != null;
  }

  @Override
  public void sleep() {
    lease.editor(WHAT);
    state.contents().asleep = true;
  }

  @Override
  public List<String> dimensionNames() {
    lease.checkRead(WHAT);
    return tools.world.directory().names();
  }

  @Override
  public boolean isQuarantined(String dimension) {
    lease.checkRead(WHAT);
    return tools.world.directory().get(dimension).quarantined();
  }

  @Override
  public <S extends JobService> S service(Class<S> type) {
    return tools.world.jobs().service(type);
  }

  @Override
  public LimitLog limiter() {
    return tools.world.jobs().limiter;
  }

  @Override
  public RandomStream timelessRandom(String name) {
    long state = new Hasher().add(tools.world.seed()).add(ordinal()).add(name).value();
    return new SplitMix(null, new long[] {state});
  }

  @Override
  public int ordinal() {
    return state.contents().ordinal;
  }

  @Override
  public Model model() {
    return shared.model();
  }

  @Override
  public String typeOf(String dimension) {
    return tools.world.directory().get(dimension).type().name();
  }

  @Override
  public <A extends Attachment> A attachment(Class<A> type, String key, Supplier<A> maker) {
    lease.checkRead(WHAT);
    return tools.attachments.get(type, key, maker);
  }

  @Override
  public @Nullable UndoLog undoLog() {
    return lease.population.undo();
  }

  @Override
  public Attachment.@Nullable State takeAttachmentState(String name) {
    lease.checkRead(WHAT);
    Contents contents = state.contents();
    List<Attachment.State> rest = new ArrayList<>(contents.attachmentStates);
    Attachment.State taken =
        rest.stream().filter(state -> state.name().equals(name)).findFirst().orElse(null);
    rest.remove(taken);
    contents.attachmentStates = ValueList.copyOf(rest);
    return taken;
  }

  @Override
  public boolean isRehearsal() {
    return tools.rehearsal;
  }

  @Override
  public boolean failsAlone() {
    UndoLog undo = lease.population.undo();
    return undo != null && undo.isForMessages();
  }

  @Override
  public void timeAs(String name) {
    if (times != null) {
      times.startPart(name);
    }
  }

  @Override
  public void launchJobs() {
    lease.checkRead(WHAT);
    if (lease.population.undo() == null) {
      tools.jobs.open(lease.tick());
    }
  }

  JobId start(long dueTicks, Job<?> job, @Nullable BiConsumer<Dimension, Outcome<?>> callback) {
    EntityEditor editor = lease.editor(WHAT);
    Class<?> type = Objects.requireNonNull(job, "the job is null").getClass();
    if (callback == null && !state.type().onJob().containsKey(type)) {
      throw new IllegalArgumentException(
          type.isRecord()
              ? this + " has no onJob hook for " + type.getSimpleName()
              : "a job that is not a record can have no onJob hook; start it with a callback");
    }
    if (editor.isRewound()) {
      // The job of the start that is being rehearsed gives way, until the rollback.
      PendingJob twin = tools.jobs.find(Ids.of(ordinal(), state.contents().jobs.started + 1));
      if (twin != null) {
        editor.change(() -> tools.jobs.cancel(twin));
      }
    }
    PendingJob ticket = tools.jobs.draft(lease.tick(), dueTicks, job, callback);
    editor.change(() -> tools.jobs.start(ticket));
    return ticket.id();
  }

  private static long checkDue(long dueTicks) {
    if (dueTicks < 1) {
      throw new IllegalArgumentException("a job is due after at least 1 tick, not " + dueTicks);
    }
    return dueTicks;
  }

  @SuppressWarnings("unchecked") // It gets only the outcome of its own job.
  private static BiConsumer<Dimension, Outcome<?>> forAnyOutcome(
      BiConsumer<Dimension, ?> callback) {
    return (BiConsumer<Dimension, Outcome<?>>)
        Objects.requireNonNull(callback, "the callback is null");
  }
}
