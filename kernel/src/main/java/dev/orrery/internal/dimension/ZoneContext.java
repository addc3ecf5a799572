package dev.orrery.internal.dimension;

import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Fields;
import dev.orrery.JobId;
import dev.orrery.Query;
import dev.orrery.Slice;
import dev.orrery.Storage;
import dev.orrery.TimerId;
import dev.orrery.internal.access.PageSlice;
import dev.orrery.internal.access.SliceAudit;
import dev.orrery.internal.access.ZoneEntities;
import dev.orrery.internal.base.LogContext;
import dev.orrery.internal.base.OutOfLine;
import dev.orrery.internal.entity.Reach;
import dev.orrery.internal.shared.WriteBuffer;
import dev.orrery.internal.zone.ZoneRun;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The dimension as a hook sees it in one zone. */
class ZoneContext extends ParallelContext {
  private final WriteBuffer scores;
  private final ZoneRun zone;
  private final DimensionReader whole;
  private final @Nullable SliceAudit audit;

  ZoneContext(HookContext hook, ZoneRun zone) {
    this(hook, zone, new WriteBuffer(hook.tools.outputs().draft));
  }

  private ZoneContext(HookContext hook, ZoneRun zone, WriteBuffer scores) {
    super(zone.lease(), hook.state.with(zone.contents()), hook.tools, scores, zone.key());
    this.zone = zone;
    this.scores = scores;
    whole = new DimensionReader(zone.toReadWhole(), hook.state, shared, tools.outputs().draft);
    audit = tools.audit() == null ? null : new SliceAudit();
  }

  ZoneOutput run(Consumer<Dimension> hook) {
    LogContext logContext = LogContext.enter(lease.dimension(), lease.tick());
    try {
      OutOfLine.accept(hook, this);
      if (audit != null) {
        audit.finishHook();
      }
    } finally {
      logContext.leave();
    }
    return new ZoneOutput(outputs, outputs.size(), scores.writes(), List.copyOf(streamNames()));
  }

  @Override
  public Collection<Entity> all(Query query) {
    lease.checkRead(WHAT);
    return new ZoneEntities(lease, state.contents(), query);
  }

  @Override
  public void forEachSlice(Query query, Consumer<Slice> body) {
    PageSlice.forEach(lease, query, audit, body);
  }

  @Override
  public Optional<Entity> find(EntityId id) {
    lease.checkRead(WHAT);
    return zone.find(id);
  }

  @Override
  public Fields variables() {
    return whole.variables();
  }

  @Override
  public <V> Map<String, V> storage(Storage<V> storage) {
    return whole.storage(storage);
  }

  @Override
  public int count(Query query) {
    throw refusal("count the entities of the whole dimension");
  }

  @Override
  public TimerId setTimer(long delayTicks, Record value) {
    throw refusal("set a timer of the dimension");
  }

  @Override
  public boolean cancelJob(JobId job) {
    throw refusal("cancel a job");
  }

  @Override
  public void sleep() {
    throw refusal("put the dimension to sleep");
  }

  @Override
  IllegalStateException refusal(String toDo) {
    lease.checkRead(WHAT);
    return Reach.refusal(toDo);
  }
}
