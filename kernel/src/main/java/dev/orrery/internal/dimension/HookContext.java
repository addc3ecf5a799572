package dev.orrery.internal.dimension;

import dev.orrery.Command;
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
  private final Tools tools;

  /** What all the hooks of one dimension work with. */
  record Tools(
      Surroundings world,
      Editor editor,
      Outbox outbox,
      RandomStreams random,
      @Nullable SliceAudit audit) {}

  HookContext(Lease lease, DimensionImage image, Tools tools) {
    super(lease, image, tools.world.shared(), tools.outbox.draft);
    this.tools = tools;
  }

  Lease lease() {
    return lease;
  }

  @Override
  public Entity spawn(Kind kind) {
    return lease.handle(lease.editor(WHAT).spawn(kind));
  }

  @Override
  public void forEachSlice(Query query, Consumer<Slice> body) {
    PageSlice.forEach(lease, query, tools.audit, body);
  }

  @Override
  public RandomStream random(String name) {
    lease.checkRead(WHAT);
    return tools.random.open(lease, name);
  }

  @Override
  public void send(String dimension, Record message) {
    lease.checkRead(WHAT);
    tools.outbox.send(Post.Letter.to(tools.world.directory().get(dimension), message));
  }

  @Override
  public void submit(Command<?> command) {
    lease.checkRead(WHAT);
    shared.model().signals().commands().require(command);
    tools.outbox.submit(
        new Post.Order(
            image.contents().ordinal, command, image.type().outcomeHook(command) != null));
  }

  @Override
  public void emit(Record event) {
    lease.checkRead(WHAT);
    shared.model().signals().requireEvent(event.getClass());
    tools.outbox.emit(new Post.News(name(), event));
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
    return tools.world.directory().names();
  }

  @Override
  public boolean isQuarantined(String dimension) {
    lease.checkRead(WHAT);
    return tools.world.directory().get(dimension).quarantined();
  }
}
