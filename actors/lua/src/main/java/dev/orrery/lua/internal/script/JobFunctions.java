package dev.orrery.lua.internal.script;

import dev.orrery.Dimension;
import dev.orrery.JobId;
import dev.orrery.Outcome;
import dev.orrery.internal.base.Ids;
import dev.orrery.lua.internal.job.Chore;
import dev.orrery.lua.internal.job.LuaTask;
import dev.orrery.lua.internal.state.Call;
import dev.orrery.lua.internal.state.Sandbox;
import dev.orrery.lua.internal.value.Code;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Starts and cancels a script's jobs. Lua knows an anonymous one by its number in the dimension.
 */
final class JobFunctions {
  /** Smaller jobs are bounded by their count. */
  private static final int LIGHT_BYTES = 1024;

  private final Scene scene;
  private final long backlogLimit;
  private final Delivery delivery;
  private final Map<JobId, Long> heavy = new HashMap<>();
  private long backlogBytes;
  private @Nullable Code lastCode;

  /** Takes an anonymous job's outcome back to Lua. */
  interface Delivery {
    void deliver(Dimension dimension, double number, Outcome<List<@Nullable Object>> outcome);
  }

  /** Learns its job's id once that has started. */
  private final class Callback implements BiConsumer<Dimension, Outcome<List<@Nullable Object>>> {
    JobId id = new JobId(0);

    @Override
    public void accept(Dimension dimension, Outcome<List<@Nullable Object>> outcome) {
      ended(id);
      delivery.deliver(dimension, numberOf(id), outcome);
    }
  }

  JobFunctions(Scene scene, long backlogLimit, Delivery delivery) {
    this.scene = scene;
    this.backlogLimit = backlogLimit;
    this.delivery = delivery;
  }

  void offer(Sandbox lua) {
    lua.define("start", this::startAnonymous);
    lua.define(
        "cancel",
        call ->
            cancel(call, new JobId(Ids.of(scene.inside().ordinal(), call.whole(1, "the job")))));
    lua.define("start_named", this::startNamed);
    lua.offer("dim.cancel_job", call -> cancel(call, new JobId(Data.idAt(call, 1))));
    lua.offer("dim.pending_jobs", call -> call.giveNumber(scene.dimension().pendingJobs()));
    lua.install("async");
  }

  /** Takes whether it is {@code do_async}, the delay or nil, the function, and its arguments. */
  private void startAnonymous(Call call) {
    Dimension dimension = scene.dimension();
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
    // Jobs come in runs of one function, and then share its code.
    Code code = (Code) Objects.requireNonNull(values.set(0, null));
    lastCode = code.equals(lastCode) ? lastCode : code;
    Chore<List<@Nullable Object>> chore =
        new Chore<>(
            isDoAsync ? "do_async" : "handle_async",
            Objects.requireNonNull(lastCode),
            values.subList(1, values.size()),
            isDoAsync,
            results -> results);
    Callback callback = new Callback();
    callback.id =
        call.isNil(2)
            ? dimension.startJob(chore, callback)
            : dimension.startJob(call.whole(2, "the delay"), chore, callback);
    if (bytes > LIGHT_BYTES) {
      heavy.put(callback.id, bytes);
      backlogBytes += bytes;
    }
    call.giveNumber(numberOf(callback.id));
  }

  private void startNamed(Call call) {
    Dimension dimension = scene.dimension();
    LuaTask task = new LuaTask(Data.nameAt(call, 1), Data.at(call, 2));
    JobId id =
        call.isNil(3)
            ? dimension.startJob(task)
            : dimension.startJob(call.whole(3, "the delay"), task);
    call.give(Ids.format(id.value()));
  }

  private void cancel(Call call, JobId id) {
    boolean cancelled = scene.dimension().cancelJob(id);
    ended(id);
    call.give(cancelled);
  }

  private void ended(JobId id) {
    Long bytes = heavy.isEmpty() ? null : heavy.remove(id);
    backlogBytes -= bytes == null ? 0 : bytes;
  }

  private static double numberOf(JobId id) {
    return (double) (id.value() - Ids.of(Ids.ordinalOf(id.value()), 0));
  }
}
