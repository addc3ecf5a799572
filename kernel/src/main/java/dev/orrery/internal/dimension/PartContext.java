package dev.orrery.internal.dimension;

import dev.orrery.Entity;
import dev.orrery.Kind;
import dev.orrery.Query;
import dev.orrery.Slice;
import dev.orrery.TimerId;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.access.LoopPart;
import java.util.function.Consumer;

/** The dimension as one part of a parallel loop sees it. Its lease refuses all other changes. */
final class PartContext extends ParallelContext {
  private final LoopPart part;

  PartContext(HookContext hook, LoopPart part, int number) {
    super(hook.lease().forPart(part), hook.state, hook.tools, hook.tools.outputs().draft, number);
    this.part = part;
  }

  @Override
  public Entity spawn(Kind kind) {
    lease.checkRead(WHAT);
    return part.spawn(lease, kind);
  }

  @Override
  public void forEachSlice(Query query, Consumer<Slice> body) {
    throw refusal("start a slice loop");
  }

  @Override
  public TimerId setTimer(long delayTicks, Record value) {
    throw refusal("set a timer");
  }

  @Override
  IllegalStateException refusal(String toDo) {
    lease.checkRead(WHAT);
    return new IllegalStateException(
        "%s cannot %s; do that before or after the loop".formatted(Lease.describeCaller(), toDo));
  }
}
