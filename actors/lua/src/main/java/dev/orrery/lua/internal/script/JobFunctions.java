package dev.orrery.lua.internal.script;

import dev.orrery.Dimension;
import dev.orrery.Job;
import dev.orrery.JobId;
import dev.orrery.Outcome;
import dev.orrery.internal.base.Ids;
import dev.orrery.lua.LuaValue;
import dev.orrery.lua.internal.job.FunctionJob;
import dev.orrery.lua.internal.job.LuaTask;
import dev.orrery.lua.internal.job.ModTask;
import dev.orrery.lua.internal.sandbox.HostCall;
import dev.orrery.lua.internal.sandbox.Sandbox;
import dev.orrery.lua.internal.value.CompiledFunction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Starts and cancels a script's jobs. Lua knows an anonymous job by its number in the dimension.
 */
final class JobFunctions {
  /**
   * A job with no more data than this is left out of the backlog's size: their count is limited.
   */
  private static final int UNTRACKED_BYTES = 1024;

  private final ScriptContext context;
  private final long backlogLimit;
  private final ScriptInterpreter interpreter;
  private final Map<JobId, Long> trackedBytes = new HashMap<>();
  private long backlogBytes;
  private @Nullable CompiledFunction lastCode;

  /** Receives an anonymous job's outcome. Its id is set once the job has been started. */
  private final class Callback implements BiConsumer<Dimension, Outcome<List<@Nullable Object>>> {
    JobId id = new JobId(0);

    @Override
    public void accept(Dimension dimension, Outcome<List<@Nullable Object>> outcome) {
      ended(id);
      Runnable deliver = () -> interpreter.deliver(dimension, numberOf(id), outcome);
      if (!context.script.isMod()) {
        deliver.run();
      } else if (!ModSet.in(dimension).router.callBack(dimension, context.script.mod, deliver)) {
        interpreter.dropCallback(numberOf(id));
      }
    }
  }

  JobFunctions(ScriptInterpreter interpreter, long backlogLimit) {
    this.interpreter = interpreter;
    context = interpreter.context;
    this.backlogLimit = backlogLimit;
  }

  void register(Sandbox lua) {
    lua.define("start", this::startAnonymous);
    lua.define(
        "cancel",
        call ->
            cancel(
                call, new JobId(Ids.of(context.internals().ordinal(), call.whole(1, "the job")))));
    lua.define("start_named", this::startNamed);
    lua.register("dim.cancel_job", call -> cancel(call, new JobId(call.id(1))));
    lua.register("dim.pending_jobs", call -> call.pushNumber(context.dimension().pendingJobs()));
    lua.install("async");
  }

  /** Lua's {@code host.start(is_do_async, delay_or_nil, function, ...)}. */
  private void startAnonymous(HostCall call) {
    Dimension dimension = context.dimension();
    boolean isDoAsync = call.isTrue(1);
    List<@Nullable Object> values =
        call.values(
            3, i -> i == 0 ? "the job function" : isDoAsync ? "parameters" : "argument " + i);
    long bytes = call.copiedBytes();
    if (backlogBytes + bytes > backlogLimit) {
      throw new IllegalStateException(
          "this dimension's jobs would hold more than %s bytes of data (orrery.lua.backlog-limit)"
              .formatted(backlogLimit));
    }
    // Consecutive jobs often have the same function, and then share one copy of its bytecode.
    CompiledFunction code = (CompiledFunction) Objects.requireNonNull(values.set(0, null));
    lastCode = code.equals(lastCode) ? lastCode : code;
    FunctionJob<List<@Nullable Object>> job =
        new FunctionJob<>(
            isDoAsync ? "do_async" : "handle_async",
            Objects.requireNonNull(lastCode),
            values.subList(1, values.size()),
            isDoAsync,
            results -> results,
            context.script.ownerIn(context.internals().ordinal()));
    Callback callback = new Callback();
    callback.id =
        call.isNil(2)
            ? dimension.startJob(job, callback)
            : dimension.startJob(call.whole(2, "the delay"), job, callback);
    if (bytes > UNTRACKED_BYTES) {
      trackedBytes.put(callback.id, bytes);
      backlogBytes += bytes;
    }
    call.pushNumber(numberOf(callback.id));
  }

  private void startNamed(HostCall call) {
    Dimension dimension = context.dimension();
    ScriptDef script = context.script;
    long due = call.isNil(3) ? 0 : call.whole(3, "the delay");
    Job<LuaValue> task =
        script.isMod()
            ? new ModTask(script.mod, script.generation, call.name(1), call.data(2), due)
            : new LuaTask(call.name(1), call.data(2));
    JobId id = call.isNil(3) ? dimension.startJob(task) : dimension.startJob(due, task);
    call.push(Ids.format(id.value()));
  }

  private void cancel(HostCall call, JobId id) {
    boolean cancelled = context.dimension().cancelJob(id);
    ended(id);
    call.push(cancelled);
  }

  private void ended(JobId id) {
    Long bytes = trackedBytes.isEmpty() ? null : trackedBytes.remove(id);
    backlogBytes -= bytes == null ? 0 : bytes;
  }

  private static double numberOf(JobId id) {
    return (double) (id.value() - Ids.of(Ids.ordinalOf(id.value()), 0));
  }
}
