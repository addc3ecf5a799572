package dev.orrery.internal.dimension;

import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.Job;
import dev.orrery.JobId;
import dev.orrery.Kind;
import dev.orrery.Outcome;
import dev.orrery.Query;
import dev.orrery.RandomStream;
import dev.orrery.Slice;
import dev.orrery.TimerId;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.access.LoopPart;
import dev.orrery.internal.access.SplitMix;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.job.Extension.Attachment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The dimension as one part of a parallel loop sees it. Its lease refuses all other changes. */
final class PartContext extends HookContext {
  /** What it has sent, submitted and emitted. */
  final List<Output> outputs = new ArrayList<>(0);

  private final LoopPart part;
  private final int number;
  private final Map<String, long[]> streams = new HashMap<>(0);

  PartContext(HookContext hook, LoopPart part, int number) {
    super(hook.lease().forPart(part), hook.state, hook.tools, null);
    this.part = part;
    this.number = number;
  }

  /** The names of the random streams that it has opened. */
  Set<String> streamNames() {
    return streams.keySet();
  }

  @Override
  public Entity spawn(Kind kind) {
    lease.checkRead(WHAT);
    return part.spawn(lease, kind);
  }

  @Override
  public RandomStream random(String name) {
    lease.checkRead(WHAT);
    long[] state = streams.get(name);
    if (state == null) {
      state = new long[] {new Hasher().add(tools.random().seedForParts(name)).add(number).value()};
      streams.put(name, state);
    }
    return new SplitMix(lease, state);
  }

  @Override
  void output(Output output) {
    outputs.add(output);
  }

  @Override
  public void forEachSlice(Query query, Consumer<Slice> body) {
    throw refusal("start a slice loop");
  }

  @Override
  public <A extends Attachment> A attachment(Class<A> type, Supplier<A> maker) {
    throw refusal("run a script");
  }

  @Override
  public void launchJobs() {
    throw refusal("launch jobs");
  }

  @Override
  JobId start(long dueTicks, Job<?> job, @Nullable BiConsumer<Dimension, Outcome<?>> callback) {
    throw refusal("start a job");
  }

  @Override
  public TimerId setTimer(long delayTicks, Record value) {
    throw refusal("set a timer");
  }

  IllegalStateException refusal(String toDo) {
    lease.checkRead(WHAT);
    return new IllegalStateException(
        "%s cannot %s; do that before or after the loop".formatted(Lease.describeCaller(), toDo));
  }
}
