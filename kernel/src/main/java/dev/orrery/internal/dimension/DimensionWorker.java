package dev.orrery.internal.dimension;

import dev.orrery.Dimension;
import dev.orrery.Model;
import dev.orrery.internal.access.SliceAudit;
import dev.orrery.internal.entity.Contents;
import dev.orrery.internal.entity.Editor;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.model.Hook;
import dev.orrery.internal.teleport.Departures;
import dev.orrery.internal.timer.Timer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One live dimension. It performs one task at a time, on whichever thread it is given, and between
 * rounds it belongs to whoever runs the boundary.
 */
public final class DimensionWorker {
  private final Contents contents;
  private final Editor editor;
  private final Outbox outbox;
  private final RandomStreams random;
  private final HookRunner hooks;
  private final Landing landing;
  private final @Nullable SliceAudit audit;

  /** Takes over the image's contents, which must be live. */
  public DimensionWorker(DimensionImage image, long seed, boolean auditSlices) {
    contents = image.contents();
    editor = new Editor(contents);
    outbox = new Outbox(new Departures(contents, image.name()));
    random = new RandomStreams(seed, contents.ordinal);
    audit = auditSlices ? new SliceAudit() : null;
    hooks = new HookRunner(image, editor, outbox, random, audit);
    landing = new Landing(hooks, outbox);
  }

  /** The dimension as it is now, with its live contents. */
  public DimensionImage image() {
    return hooks.image();
  }

  /** The hook that is running now, if one is. Any thread may ask. */
  public @Nullable Activity activity() {
    return hooks.activity();
  }

  /** Starts no more hooks, since the world is given up. Any thread may call it. */
  public void abandon() {
    hooks.abandon();
  }

  /** Does one phase's work. Whatever goes wrong is in the report. */
  public Report perform(Task task) {
    List<Record> unread = List.of();
    LogContext logContext = LogContext.enter(image().name(), task.tick());
    try {
      if (task instanceof Task.Tick tick) {
        unread = tick(tick);
      } else if (task instanceof Task.Arrive arrive) {
        landing.arrive(arrive);
      } else if (task instanceof Task.Return comeBack) {
        landing.takeBack(comeBack);
      } else if (task instanceof Task.Start start) {
        if (start.create()) {
          runOutsideTick(task, RandomStreams.Occasion.CREATE, image().type().onCreate());
        }
        runOutsideTick(task, RandomStreams.Occasion.START, image().type().onStart());
      } else {
        runOutsideTick(task, RandomStreams.Occasion.STOP, image().type().onStop());
      }
    } catch (Throwable thrown) {
      hooks.fail(task, "the work between the hooks", thrown, true);
    } finally {
      logContext.leave();
    }
    return outbox.take(hooks.takeFailure(unread));
  }

  private void runOutsideTick(
      Task task, RandomStreams.Occasion occasion, List<Hook<Consumer<Dimension>>> all) {
    random.restart(task.tick(), occasion);
    outbox.resetLimits();
    hooks.runAll(task, all);
  }

  /** Returns the messages that a failure left unread. */
  private List<Record> tick(Task.Tick task) {
    random.restart(task.tick(), RandomStreams.Occasion.TICK);
    outbox.resetLimits();
    if (audit != null) {
      audit.startTick();
    }
    editor.openExit(outbox.departures::add);
    List<Record> messages = task.messages();
    int read = 0;
    while (read < messages.size() && !hooks.hasFailed()) {
      deliver(task, image().type().onMessage(), messages.get(read++));
    }
    fireTimers(task);
    hooks.runAll(task, image().type().onTick());
    if (audit != null) {
      hooks.run(task, "a hook", dimension -> audit.checkForLateWrites());
    }
    editor.closeExit();
    return read == messages.size()
        ? List.of()
        : List.copyOf(messages.subList(read, messages.size()));
  }

  private void fireTimers(Task task) {
    Population population = contents.population;
    while (!hooks.hasFailed()) {
      Timer timer = population.timers.takeDue(task.tick());
      if (timer == null) {
        return;
      }
      if (timer.owner() == 0) {
        deliver(task, image().type().onTimer(), timer.value());
      } else {
        Hook<Model.EntityTimerHook<Record>> hook = population.model.entityTimerHook(timer.value());
        long owner = population.links.placeOf(timer.owner());
        hooks.run(
            task,
            hook.name(),
            dimension ->
                hook.code().fired(dimension, dimension.lease.handle(owner), timer.value()));
      }
    }
  }

  private void deliver(
      Task task, Map<Class<?>, Hook<BiConsumer<Dimension, Record>>> byClass, Record value) {
    // The hook was looked for when the message was sent, or the timer set.
    Hook<BiConsumer<Dimension, Record>> hook =
        Objects.requireNonNull(byClass.get(value.getClass()));
    hooks.run(task, hook.name(), dimension -> hook.code().accept(dimension, value));
  }
}
