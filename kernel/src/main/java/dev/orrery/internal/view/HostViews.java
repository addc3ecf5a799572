package dev.orrery.internal.view;

import dev.orrery.SimulationException;
import dev.orrery.Subscription;
import dev.orrery.View;
import dev.orrery.ViewSpec;
import dev.orrery.ViewUpdate;
import dev.orrery.internal.failure.Failures;
import dev.orrery.internal.layer.LayerDef;
import dev.orrery.internal.layer.LayerSpec;
import dev.orrery.internal.model.ModelDef;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The open views of one host, and the last capture that they share. The lock is held while a reader
 * waits for a capture, since all others want that one too.
 */
public final class HostViews {
  private static final int MAX_VIEWS = 100_000;

  /** How soon a reader that waits for pages from the disk asks again. */
  private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

  /** How soon a reader that waits sees that the simulation is over, which no event need tell. */
  private static final long CHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  /** How long a capture serves other readers, however many ticks have followed it. */
  private static final long RECENT_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final long host = UUID.randomUUID().getLeastSignificantBits();
  private final ModelDef model;
  private final Source source;
  private final AtomicInteger openCount = new AtomicInteger();
  private final Queue<OpenView> opened = new ConcurrentLinkedQueue<>();
  private final ChangeCount changes = new ChangeCount();

  /** It is fair, or a reader that captures again and again could keep the others out. */
  private final ReentrantLock lock = new ReentrantLock(true);

  private final Map<Selection, List<OpenView>> groups = new LinkedHashMap<>();
  private Map<SceneKey, HostScene> scenes = Map.of();
  private long requests;

  // Of the last capture.
  private long number;
  private long tick;
  private long changesSeen;
  private long capturedNanos;
  private boolean isFinal;

  private boolean isCapturing;
  private boolean isIndexing;
  private @Nullable Subscription ticks;

  /** The simulation, as views need it. */
  public interface Source {
    /** Waits for a boundary. */
    Capture capture(Capture.Request request);

    long tick();

    /** Whether ticks follow each other with no call of the host's. */
    boolean isRunning();

    /** Whether the simulation has closed or failed. */
    boolean isOver();

    /** Throws unless the world has this dimension at the next boundary. */
    void requireDimension(String name);

    /** Throws if this thread runs a hook or a command, and so must not wait. */
    void checkOutside(String method);

    /** Has an action run soon after each tick. */
    Subscription onTick(Runnable action);
  }

  private record SceneKey(Selection group, int ordinal) {}

  /** Counts what may have changed the world or a view, for the readers that wait. */
  private static final class ChangeCount {
    volatile long commands;
    private long all;

    synchronized void note(boolean isCommand) {
      commands += isCommand ? 1 : 0;
      all++;
      notifyAll();
    }

    synchronized long get() {
      return all;
    }

    @SuppressWarnings("WaitNotInLoop") // Its caller looks again in any case.
    synchronized void awaitAfter(long seen, long nanos) throws InterruptedException {
      if (all == seen) {
        TimeUnit.NANOSECONDS.timedWait(this, nanos);
      }
    }
  }

  public HostViews(ModelDef model, Source source) {
    this.model = model;
    this.source = source;
  }

  public View open(ViewSpec spec) {
    ViewDef def = (ViewDef) Objects.requireNonNull(spec, "spec");
    OpenView view = new OpenView(def, Selection.of(def, model), this);
    String dimension = def.target().dimension();
    if (def.target().entity() == null
        && model.dimensions().stream().noneMatch(own -> own.name().equals(dimension))) {
      source.requireDimension(dimension);
    }
    if (openCount.incrementAndGet() > MAX_VIEWS) {
      openCount.decrementAndGet();
      throw new IllegalStateException(
          "a host has at most %s views; close those that are done".formatted(MAX_VIEWS));
    }
    opened.add(view);
    return view;
  }

  /** Notes that a command of this host's has run or is queued, so the next boundary may differ. */
  public void noteCommand() {
    if (openCount.get() > 0) {
      changes.note(true);
    }
  }

  void checkOutside(String method) {
    source.checkOutside(method);
  }

  void close(OpenView view) {
    opened.remove(view);
    changes.note(false);
    if (openCount.decrementAndGet() == 0) {
      letGo();
    }
  }

  /** No capture will come that drops the views that are closed. */
  private void letGo() {
    lock.lock();
    try {
      if (openCount.get() == 0 && !isCapturing) {
        dropClosed();
        scenes = Map.of();
        number = 0;
        if (ticks != null) {
          ticks.close();
          ticks = null;
        }
      }
    } finally {
      lock.unlock();
    }
  }

  private void dropClosed() {
    groups.values().forEach(views -> views.removeIf(OpenView::letGoIfClosed));
    groups.values().removeIf(List::isEmpty);
  }

  Optional<ViewUpdate> poll(OpenView view) {
    source.checkOutside("poll");
    lock.lock();
    try {
      return pollLocked(view);
    } finally {
      lock.unlock();
    }
  }

  private Optional<ViewUpdate> pollLocked(OpenView view) {
    // On a LocalSimulation, a listener may run inside the capture.
    if (view.isClosed() || isCapturing) {
      return Optional.empty();
    }
    if (isIndexing
        || number == 0
        || view.captured == 0
        || view.awaitsPages()
        || (isStale() && !isRecentFor(view))) {
      do {
        capture();
      } while (isIndexing);
    }
    return view.compared < view.captured ? view.next(tick) : Optional.empty();
  }

  private boolean isStale() {
    return tick != source.tick()
        || changesSeen != changes.commands
        || (!isFinal && source.isOver());
  }

  /** While ticks go on, a reader takes what another has fetched, or each would wait for a tick. */
  private boolean isRecentFor(OpenView view) {
    return view.compared < view.captured
        && view.comparedTick != tick
        && source.isRunning()
        && (source.tick() - tick <= 1 || System.nanoTime() - capturedNanos < RECENT_NANOS);
  }

  Optional<ViewUpdate> await(OpenView view, Duration timeout) throws InterruptedException {
    long start = System.nanoTime();
    long timeoutNanos = Math.max(0, TimeUnit.NANOSECONDS.convert(timeout));
    source.checkOutside("poll");
    while (true) {
      long seen = changes.get();
      boolean isSoon;
      lock.lockInterruptibly();
      try {
        Optional<ViewUpdate> update = pollToWait(view);
        if (update.isPresent() || view.isClosed()) {
          return update;
        } else if (isFinal && !view.awaitsPages()) {
          throw Failures.closed();
        }
        isSoon = view.awaitsPages() || isStale();
      } finally {
        lock.unlock();
      }
      long left = timeoutNanos - (System.nanoTime() - start);
      if (left <= 0) {
        return Optional.empty();
      }
      changes.awaitAfter(seen, Math.min(left, isSoon ? RETRY_NANOS : CHECK_NANOS));
    }
  }

  private Optional<ViewUpdate> pollToWait(OpenView view) throws InterruptedException {
    if (ticks == null && !view.isClosed()) {
      ticks = source.onTick(() -> changes.note(false));
    }
    try {
      return pollLocked(view);
    } catch (SimulationException e) {
      if (Thread.interrupted()) {
        throw (InterruptedException) new InterruptedException(e.getMessage()).initCause(e);
      }
      throw e;
    }
  }

  private void capture() {
    for (OpenView view = opened.poll(); view != null; view = opened.poll()) {
      groups.computeIfAbsent(view.selection, unused -> new ArrayList<>()).add(view);
    }
    dropClosed();
    List<Selection> keys = List.copyOf(groups.keySet());
    List<Capture.Group> asked = new ArrayList<>();
    groups.forEach(
        (key, views) ->
            asked.add(
                new Capture.Group(key, views.stream().map(view -> view.spec.target()).toList())));
    long commands = changes.commands;
    boolean isOver = source.isOver();
    long base = number;
    // If it fails on the way, the next is a whole one.
    number = 0;
    isCapturing = true;
    try {
      take(source.capture(new Capture.Request(host, ++requests, base, asked)), keys);
    } finally {
      isCapturing = false;
    }
    number = requests;
    changesSeen = commands;
    capturedNanos = System.nanoTime();
    isFinal = isOver;
  }

  private void take(Capture capture, List<Selection> keys) {
    tick = capture.tick();
    isIndexing = !capture.scenes().stream().allMatch(Capture.Scene::isIndexed);
    for (List<OpenView> views : groups.values()) {
      for (OpenView view : views) {
        view.captured = requests;
        view.scene = null;
        view.areas.clear();
      }
    }
    Map<SceneKey, HostScene> next = new HashMap<>();
    for (Capture.Scene sent : capture.scenes()) {
      Selection group = keys.get(sent.group());
      List<OpenView> views = Objects.requireNonNull(groups.get(group));
      SceneKey key = new SceneKey(group, sent.ordinal());
      HostScene scene = scenes.get(key);
      if (scene == null || !scene.dimension.equals(sent.dimension())) {
        Map<String, LayerSpec> declared = new HashMap<>();
        views
            .get(0)
            .spec
            .layers()
            .forEach(layer -> declared.put(layer.name(), ((LayerDef) layer).spec()));
        scene = new HostScene(sent.dimension(), group, declared, model);
      }
      next.put(key, scene);
      List<HostScene.Part> areas = scene.update(sent);
      for (int i = 0; i < areas.size(); i++) {
        OpenView view = views.get(sent.targets()[i]);
        view.scene = scene;
        view.areas.add(areas.get(i));
      }
    }
    scenes = next;
  }
}
