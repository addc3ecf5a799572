package dev.orrery.lua.internal.job;

import dev.orrery.Outcome;
import dev.orrery.internal.command.OutcomeValue;
import dev.orrery.internal.job.JobHandle;
import dev.orrery.internal.job.JobRunner;
import dev.orrery.lua.LuaException;
import dev.orrery.lua.internal.state.Occasion;
import dev.orrery.lua.internal.value.Code;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One worker's Lua. It has a state for each set of files that its jobs were promised. */
final class LuaPerformer implements JobRunner {
  private static final Logger LOG = LoggerFactory.getLogger(LuaPerformer.class);
  private static final int MAX_STATES = 16;

  private final LuaService service;
  private final IdentityHashMap<List<Preload>, Workbench> benches = new IdentityHashMap<>();

  LuaPerformer(LuaService service) {
    this.service = service;
  }

  @Override
  public Outcome<?> perform(JobHandle ticket) {
    try {
      return OutcomeValue.done(perform(Chore.of(ticket.job()), ticket));
    } catch (LuaException e) {
      if (e.getCause() != null) {
        LOG.warn("a Java function threw in a Lua job", e.getCause());
      }
      return OutcomeValue.of(
          e.isTimeout() ? Outcome.Status.TIMED_OUT : Outcome.Status.FAILED,
          String.valueOf(e.getMessage()));
    } catch (IllegalArgumentException misfit) {
      return OutcomeValue.of(Outcome.Status.FAILED, String.valueOf(misfit.getMessage()));
    }
  }

  @Override
  public void close() {
    benches.values().forEach(Workbench::close);
    benches.clear();
  }

  private @Nullable Object perform(Chore<?> chore, JobHandle ticket) {
    Kit kit = service.kitOf(ticket.ordinal());
    Code declared = chore.function() instanceof String name ? kit.functions().get(name) : null;
    Object function = declared == null ? chore.function() : declared;
    Workbench bench = benchFor(kit.files());
    ticket.runsAt(bench.originOf(function));
    Occasion occasion =
        new Occasion(() -> ticket.random(Occasion.STREAM), ticket::isCancelled, null, 0);
    List<@Nullable Object> results =
        bench.run(occasion, function, chore.arguments(), chore.needsValue());
    return chore.convert().apply(results);
  }

  private Workbench benchFor(List<Preload> files) {
    Workbench bench = benches.get(files);
    if (bench == null) {
      if (benches.size() == MAX_STATES) {
        close();
      }
      bench = new Workbench(service.library, service.library.settings.job(), files, null);
      benches.put(files, bench);
    }
    return bench;
  }
}
