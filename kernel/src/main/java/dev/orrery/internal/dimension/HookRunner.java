package dev.orrery.internal.dimension;

import dev.orrery.Dimension;
import dev.orrery.EndCause;
import dev.orrery.HookException;
import dev.orrery.Model;
import dev.orrery.internal.access.EndedHandle;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.access.SliceAudit;
import dev.orrery.internal.base.OutOfLine;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.entity.EndQueue;
import dev.orrery.internal.entity.EntityEditor;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.failure.Failures;
import dev.orrery.internal.job.Extension.Attachment;
import dev.orrery.internal.job.Extension.Labelled;
import dev.orrery.internal.model.TypeDef.Hook;
import dev.orrery.internal.probe.Probe;
import dev.orrery.internal.zone.AwakeZones;
import dev.orrery.internal.zone.ZoneGenerator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs one dimension's hooks, each under a lease of its own, and catches whatever they throw. Once
 * one has failed it runs no more, but for the end hooks of the entities that are removed by then.
 */
final class HookRunner {
  final HookContext.Tools tools;
  private final AtomicReference<Probe.@Nullable RunningHook> runningHook = new AtomicReference<>();

  /** Null unless the model has end hooks. */
  private final @Nullable EndQueue ends;

  private volatile boolean abandoned;
  private volatile DimensionState state;
  private Task.Report.@Nullable Failure newFailure;
  private Probe.@Nullable HookTimes times;

  /** Set for a dimension with keepers. */
  @Nullable AwakeZones sleep;

  HookRunner(DimensionState state, HookContext.Tools tools) {
    this.state = state;
    this.tools = tools;
    ends =
        state.contents().population.model.endHooks().isEmpty() ? null : tools.editor().keepEnds();
  }

  /** The live dimension. */
  DimensionState state() {
    return state;
  }

  void setState(DimensionState changed) {
    state = changed;
  }

  void timeIn(Probe.@Nullable HookTimes wanted) {
    times = wanted;
  }

  boolean hasFailed() {
    return state.quarantine() != null;
  }

  /** The hook that is running now. Any thread may ask. */
  Probe.@Nullable RunningHook runningHook() {
    return runningHook.get();
  }

  /** Starts no more hooks. Any thread may call it. */
  void abandon() {
    abandoned = true;
  }

  /** Ends any sleep, since something has come for the dimension. */
  void wake() {
    state.contents().asleep = false;
  }

  void runAll(Task task, List<Hook<Consumer<Dimension>>> hooks) {
    for (int i = 0; i < hooks.size(); i++) {
      run(task, hooks.get(i).name(), hooks.get(i).code());
    }
  }

  /** Runs the hook for a record's class, which was looked for when the record was handed in. */
  void runFor(Task task, Map<Class<?>, Hook<BiConsumer<Dimension, Record>>> byClass, Record value) {
    Hook<BiConsumer<Dimension, Record>> hook =
        Objects.requireNonNull(byClass.get(value.getClass()));
    run(task, hook.name(), dimension -> hook.code().accept(dimension, value));
  }

  void run(Task task, String hook, Consumer<? super HookContext> code) {
    if (!hasFailed() && !abandoned) {
      runEvenInQuarantine(task, hook, code);
    }
  }

  void runEvenInQuarantine(Task task, String hook, Consumer<? super HookContext> code) {
    call(task, hook, code, false);
  }

  /**
   * Runs a hook that the caller can undo, settles the attachments, and returns the first thing that
   * any of them threw. Only a fatal failure is the dimension's.
   */
  @Nullable Throwable attempt(Task task, String hook, Consumer<? super HookContext> code) {
    Throwable inHook = abandoned ? null : call(task, hook, code, true);
    Throwable inSettling = settleAttachments(task, true);
    return inHook != null ? inHook : inSettling;
  }

  /**
   * Runs a hook and the end hooks that follow from it, and returns the first thing that any threw.
   */
  private @Nullable Throwable call(
      Task task, String hook, Consumer<? super HookContext> code, boolean undoable) {
    Throwable thrown = callAlone(task, hook, code, undoable);
    if (ends == null || ends.isEmpty()) {
      return thrown;
    }
    try {
      return callEndHooks(task, ends, thrown, undoable);
    } finally {
      ends.finish();
    }
  }

  /**
   * A removal that stands gets its hooks, whatever has failed. One that is to be undone gets none.
   */
  private @Nullable Throwable callEndHooks(
      Task task, EndQueue queue, @Nullable Throwable earlier, boolean undoable) {
    Population population = state.contents().population;
    Throwable first = earlier;
    while (!queue.isEmpty() && mayGoOn(first)) {
      for (EndQueue.End end : queue.take()) {
        for (Hook<Model.EntityHook<EndCause>> hook :
            population.model.endHooksOf(end.copies().kindAt(end.address()))) {
          if (!mayGoOn(first)) {
            return first;
          }
          Consumer<HookContext> code =
              dimension ->
                  hook.code().run(dimension, EndedHandle.of(dimension.lease(), end), end.cause());
          Throwable thrown = callAlone(task, hook.name(), code, undoable);
          first = first == null ? thrown : first;
        }
      }
    }
    return first;
  }

  private boolean mayGoOn(@Nullable Throwable thrown) {
    boolean willBeUndone = thrown != null && state.contents().population.undo() != null;
    return !abandoned && !willBeUndone && (newFailure == null || !newFailure.fatal());
  }

  /** Returns what the hook threw, if it threw. */
  @SuppressWarnings("NullAway") // It does not see that the activity may be null.
  private @Nullable Throwable callAlone(
      Task task, String hook, Consumer<? super HookContext> code, boolean undoable) {
    EntityEditor editor = tools.editor();
    SliceAudit audit = tools.audit();
    Lease lease =
        Lease.forHook(
            state.contents().population,
            editor,
            tools.world().parallelFor(),
            state.name(),
            task.tick(),
            hook);
    runningHook.setRelease(
        new Probe.RunningHook(state.name(), task.tick(), hook, Thread.currentThread()));
    tools.outputs().startHook(task, undoable);
    boolean intact = true;
    Throwable failure = null;
    if (times != null) {
      times.startHook(hook);
    }
    ZoneGenerator generator = (ZoneGenerator) lease.population.generator;
    ZoneGenerator.Hook outer = null;
    try {
      HookContext context = new HookContext(lease, state, tools, times);
      outer = generator == null ? null : generator.serve(ZonedHook.generationFor(context));
      // Inlined into the tick, a hook could use up the compiler's budget before its own loops,
      // which then ran six times slower.
      OutOfLine.accept(code, context);
      if (audit != null) {
        audit.finishHook();
      }
      editor.requireNotTorn();
    } catch (Throwable thrown) {
      intact = !editor.isTorn() && !Failures.isFatal(thrown);
      failure = thrown;
      if (!intact || !undoable) {
        fail(task, hook, thrown, !intact);
      }
    } finally {
      lease.end();
      runningHook.setRelease(null);
      if (generator != null) {
        generator.serve(outer);
      }
    }
    if (intact) {
      editor.finishHook();
      if (sleep != null && state.contents().population.undo() == null) {
        sleep.releaseChangedSleepers();
      }
      if (times != null) {
        times.endHook();
      }
    }
    return failure;
  }

  boolean hasUnsettledAttachments() {
    List<Attachment> all = tools.attachments().all();
    for (int i = 0; i < all.size(); i++) {
      if (all.get(i).isUnsettled()) {
        return true;
      }
    }
    return false;
  }

  /** Lets each attachment write what it has held back, if the dimension is still fit for it. */
  void settleAttachments(Task task) {
    settleAttachments(task, false);
  }

  private @Nullable Throwable settleAttachments(Task task, boolean undoable) {
    Throwable first = null;
    List<Attachment> all = tools.attachments().all();
    for (int i = 0;
        i < all.size() && !abandoned && (newFailure == null || !newFailure.fatal());
        i++) {
      Attachment attachment = all.get(i);
      if (attachment.isUnsettled()) {
        String name =
            attachment instanceof Labelled labelled ? labelled.label() : "the end of the hooks";
        Throwable thrown = call(task, name, attachment::settle, undoable);
        first = first == null ? thrown : first;
      }
    }
    return first;
  }

  /** Records a failure. If there are two in one task, the first is the one to know. */
  void fail(Task task, String hook, Throwable cause, boolean fatal) {
    if (fatal) {
      // Nothing will read this dimension again, and its memory may be needed to say why.
      Population population = state.contents().population;
      UndoLog undo = population.undo();
      if (undo != null && undo.isForMessages()) {
        undo.discard();
      }
      population.discard();
    }
    HookException exception =
        newFailure != null
            ? newFailure.exception()
            : new HookException(state.name(), task.tick(), hook, cause);
    newFailure = new Task.Report.Failure(exception, fatal, List.of());
    state =
        new DimensionState(state.name(), state.type(), state.contents(), exception.getMessage());
  }

  /** The failure since this was last asked, if any. */
  Task.Report.@Nullable Failure takeFailure(List<Record> unread) {
    Task.Report.Failure failure = newFailure;
    newFailure = null;
    return failure == null
        ? null
        : new Task.Report.Failure(failure.exception(), failure.fatal(), unread);
  }
}
