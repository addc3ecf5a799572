package dev.orrery.internal.dimension;

import dev.orrery.Dimension;
import dev.orrery.Job;
import dev.orrery.JobId;
import dev.orrery.Outcome;
import dev.orrery.RandomStream;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.access.SplitMix;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.job.Extension.Attachment;
import dev.orrery.internal.shared.WriteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The dimension as one of several threads sees it that share a hook. It has its own random streams
 * and outputs, and refuses what only one thread at a time can do.
 */
abstract class ParallelContext extends HookContext {
  /** What it has sent, submitted and emitted. */
  final List<Output> outputs = new ArrayList<>(0);

  private final long number;
  private final Map<String, long[]> streams = new HashMap<>(0);

  ParallelContext(Lease lease, DimensionState state, Tools tools, WriteBuffer buffer, long number) {
    super(lease, state, tools, buffer, null);
    this.number = number;
  }

  /** The error for something that it may not do. */
  abstract IllegalStateException refusal(String toDo);

  /** What the streams of a name start from, in all contexts of the hook. */
  long seedOf(String name) {
    return tools.random().seedForParts(name);
  }

  /** The names of the random streams that it has opened. */
  final Set<String> streamNames() {
    return streams.keySet();
  }

  @Override
  public final RandomStream random(String name) {
    lease.checkRead(WHAT);
    long[] state = streams.get(name);
    if (state == null) {
      state = new long[] {new Hasher().add(seedOf(name)).add(number).value()};
      streams.put(name, state);
    }
    return new SplitMix(lease, state);
  }

  @Override
  final void output(Output output) {
    outputs.add(output);
  }

  @Override
  public final <A extends Attachment> A attachment(Class<A> type, String key, Supplier<A> maker) {
    throw refusal("run a script");
  }

  @Override
  public final void launchJobs() {
    throw refusal("launch jobs");
  }

  @Override
  final JobId start(
      long dueTicks, Job<?> job, @Nullable BiConsumer<Dimension, Outcome<?>> callback) {
    throw refusal("start a job");
  }
}
