package dev.orrery.internal.dimension;

import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.Kind;
import dev.orrery.Query;
import dev.orrery.RandomStream;
import dev.orrery.Slice;
import dev.orrery.TimerId;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.access.PageSlice;
import dev.orrery.internal.access.SliceAudit;
import dev.orrery.internal.entity.Editor;
import dev.orrery.internal.entity.Place;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The dimension as one call of a hook sees it. */
final class HookContext extends DimensionReader implements Dimension {
  private final Directory directory;
  private final Outbox outbox;
  private final RandomStreams random;
  private final @Nullable SliceAudit audit;

  HookContext(
      Lease lease,
      DimensionImage image,
      Directory directory,
      Outbox outbox,
      RandomStreams random,
      @Nullable SliceAudit audit) {
    super(lease, image);
    this.directory = directory;
    this.outbox = outbox;
    this.random = random;
    this.audit = audit;
  }

  @Override
  public Entity spawn(Kind kind) {
    return lease.handle(lease.editor(WHAT).spawn(kind));
  }

  @Override
  public void forEachSlice(Query query, Consumer<Slice> body) {
    PageSlice.forEach(lease, query, audit, body);
  }

  @Override
  public RandomStream random(String name) {
    lease.checkRead(WHAT);
    return random.open(lease, name);
  }

  @Override
  public void send(String dimension, Record message) {
    lease.checkRead(WHAT);
    outbox.send(directory.get(dimension), message);
  }

  @Override
  public TimerId setTimer(long delayTicks, Record value) {
    Editor editor = lease.editor(WHAT);
    if (!image.type().onTimer().containsKey(value.getClass())) {
      throw new IllegalArgumentException(
          this + " has no onTimer hook for " + value.getClass().getSimpleName());
    }
    return editor.setTimer(Place.NOWHERE, lease.tick(), delayTicks, value);
  }

  @Override
  public boolean cancelTimer(TimerId timer) {
    return lease.editor(WHAT).cancelTimer(timer);
  }

  @Override
  public List<String> dimensionNames() {
    lease.checkRead(WHAT);
    return directory.names();
  }

  @Override
  public boolean isQuarantined(String dimension) {
    lease.checkRead(WHAT);
    return directory.get(dimension).quarantined();
  }
}
