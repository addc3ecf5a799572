package dev.orrery.lua.internal.job;

import dev.orrery.Outcome;
import dev.orrery.internal.command.OutcomeValue;
import dev.orrery.internal.job.Extension;
import dev.orrery.lua.LuaException;
import dev.orrery.lua.internal.library.ScriptFolder.Source;
import dev.orrery.lua.internal.sandbox.CallContext;
import dev.orrery.lua.internal.value.CompiledFunction;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs the Lua jobs of one worker. It keeps a Lua state for each list of preloaded files, up to 16
 * states.
 */
final class LuaJobRunner implements Extension.JobRunner {
  private static final Logger LOG = LoggerFactory.getLogger(LuaJobRunner.class);
  private static final int MAX_STATES = 16;

  private final LuaService service;
  private final IdentityHashMap<List<Source>, ReusableSandbox> sandboxes = new IdentityHashMap<>();

  LuaJobRunner(LuaService service) {
    this.service = service;
  }

  @Override
  public Outcome<?> perform(Extension.JobHandle handle) {
    try {
      return OutcomeValue.done(perform(FunctionJob.of(handle), handle));
    } catch (LuaException e) {
      if (e.getCause() != null) {
        LOG.warn("a Java function threw in a Lua job", e.getCause());
      }
      return OutcomeValue.of(
          e.isTimeout() ? Outcome.Status.TIMED_OUT : Outcome.Status.FAILED,
          String.valueOf(e.getMessage()));
    } catch (IllegalArgumentException mismatch) {
      return OutcomeValue.of(Outcome.Status.FAILED, String.valueOf(mismatch.getMessage()));
    }
  }

  @Override
  public void close() {
    sandboxes.values().forEach(ReusableSandbox::close);
    sandboxes.clear();
  }

  private @Nullable Object perform(FunctionJob<?> job, Extension.JobHandle handle) {
    LuaService.JobCode code =
        service.jobCodeOf(job.owner() == null ? JobOwner.of(handle.ordinal()) : job.owner());
    if (code == null) {
      // Its mod has been reloaded or switched off, so nobody reads the result.
      return job.convert().apply(List.of());
    }
    CompiledFunction declared =
        job.function() instanceof String name ? code.functions().get(name) : null;
    Object function = declared == null ? job.function() : declared;
    ReusableSandbox sandbox = sandboxFor(code.files());
    handle.runsAt(sandbox.originOf(function));
    CallContext context =
        new CallContext(() -> handle.random(CallContext.STREAM), handle::isCancelled, null, 0);
    List<@Nullable Object> results =
        sandbox.run(context, code.folders(), function, job.arguments(), job.needsValue());
    return job.convert().apply(results);
  }

  private ReusableSandbox sandboxFor(List<Source> files) {
    ReusableSandbox sandbox = sandboxes.get(files);
    if (sandbox == null) {
      if (sandboxes.size() == MAX_STATES) {
        close();
      }
      sandbox = new ReusableSandbox(service.library, service.library.settings.job(), files, null);
      sandboxes.put(files, sandbox);
    }
    return sandbox;
  }
}
