package dev.orrery.internal.view;

import dev.orrery.Subscription;
import dev.orrery.View;
import dev.orrery.ViewSpec;
import dev.orrery.ViewUpdate;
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
import org.jspecify.annotations.Nullable;

/**
 * The open views of one host, and the last capture that they share. The lock is held while a reader
 * waits for a capture, since all others want that one too.
 */
public final class HostViews {
  private static final int MAX_VIEWS = 100_000;

  /** How soon a reader that waits for pages from the disk asks again. */
  private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

  private final long host = UUID.randomUUID().getLeastSignificantBits();
  private final ModelDef model;
  private final Source source;
  private final AtomicInteger openCount = new AtomicInteger();
  private final Queue<OpenView> opened = new ConcurrentLinkedQueue<>();
  private final ChangeCount changes = new ChangeCount();

  private final Map<Selection, List<OpenView>> groups = new LinkedHashMap<>();
  private Map<SceneKey, HostScene> scenes = Map.of();
  private long requests;

  // Of the last capture.
  private long number;
  private long tick;
  private long changesSeen;

  private boolean isCapturing;
  private @Nullable Subscription ticks;

  /** The simulation, as views need it. */
  public interface Source {
    /** Waits for a boundary. */
    Capture capture(Capture.Request request);

    long tick();

    /** Whether ticks follow each other with no call of the host's. */
    boolean isRunning();

    /** Throws if this thread runs a hook or a command, and so must not wait. */
    void checkOutside();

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
    if (openCount.incrementAndGet() > MAX_VIEWS) {
      openCount.decrementAndGet();
      throw new IllegalStateException(
          "a host has at most %s views; close those that are done".formatted(MAX_VIEWS));
    }
    opened.add(view);
    return view;
  }

  /** Notes that a command of this host's has changed the world between two ticks. */
  public void noteCommand() {
    if (openCount.get() > 0) {
      changes.note(true);
    }
  }

  public boolean isEmpty() {
    return openCount.get() == 0;
  }

  void checkOutside() {
    source.checkOutside();
  }

  void close(OpenView view) {
    opened.remove(view);
    changes.note(false);
    if (openCount.decrementAndGet() == 0) {
      letGo();
    }
  }

  /** No capture will come that drops the views that are closed. */
  private synchronized void letGo() {
    if (isEmpty() && !isCapturing) {
      groups.clear();
      scenes = Map.of();
      number = 0;
      if (ticks != null) {
        ticks.close();
        ticks = null;
      }
    }
  }

  Optional<ViewUpdate> poll(OpenView view) {
    source.checkOutside();
    return pollOutside(view);
  }

  private synchronized Optional<ViewUpdate> pollOutside(OpenView view) {
    // On a LocalSimulation, a listener may run inside the capture.
    if (view.isClosed() || isCapturing) {
      return Optional.empty();
    }
    boolean isStale = tick != source.tick() || changesSeen != changes.commands;
    // While ticks go on, a reader takes what another has fetched, or each would wait for a tick.
    boolean isRecent = view.compared < view.captured && source.isRunning();
    if (view.captured == 0 || view.awaitsPages() || (isStale && !isRecent)) {
      capture();
    }
    return view.compared < view.captured ? view.next(tick) : Optional.empty();
  }

  Optional<ViewUpdate> await(OpenView view, Duration timeout) throws InterruptedException {
    long start = System.nanoTime();
    long timeoutNanos = TimeUnit.NANOSECONDS.convert(timeout);
    source.checkOutside();
    listen();
    while (true) {
      long seen = changes.get();
      boolean isSoon;
      synchronized (this) {
        Optional<ViewUpdate> update = pollOutside(view);
        if (update.isPresent()) {
          return update;
        }
        isSoon = view.awaitsPages() || tick != source.tick() || changesSeen != changes.commands;
      }
      long left = timeoutNanos - (System.nanoTime() - start);
      if (left <= 0 || view.isClosed()) {
        return Optional.empty();
      }
      changes.awaitAfter(seen, isSoon ? Math.min(left, RETRY_NANOS) : left);
    }
  }

  private synchronized void listen() {
    if (ticks == null) {
      ticks = source.onTick(() -> changes.note(false));
    }
  }

  private void capture() {
    for (OpenView view = opened.poll(); view != null; view = opened.poll()) {
      groups.computeIfAbsent(view.selection, unused -> new ArrayList<>()).add(view);
    }
    groups.values().forEach(views -> views.removeIf(OpenView::isClosed));
    groups.values().removeIf(List::isEmpty);
    List<Selection> keys = List.copyOf(groups.keySet());
    List<Capture.Group> asked = new ArrayList<>();
    groups.forEach(
        (key, views) ->
            asked.add(
                new Capture.Group(key, views.stream().map(view -> view.spec.target()).toList())));
    long commands = changes.commands;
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
  }

  private void take(Capture capture, List<Selection> keys) {
    tick = capture.tick();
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
