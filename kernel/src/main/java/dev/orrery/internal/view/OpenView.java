package dev.orrery.internal.view;

import dev.orrery.Box;
import dev.orrery.Layer;
import dev.orrery.Region;
import dev.orrery.View;
import dev.orrery.ViewUpdate;
import dev.orrery.ViewedEntity;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.layer.PageCopies;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link View}. Its host's lock guards all of it. */
final class OpenView implements View {
  final ViewDef spec;
  final Selection selection;
  private final HostViews host;

  // Where the last capture has found it.
  @Nullable HostScene scene;
  final List<HostScene.Part> areas = new ArrayList<>(1);

  /** The number of the last capture that was made for it, or 0. */
  long captured;

  /** The number of the last capture that it has compared, or 0. */
  long compared;

  long comparedTick = -1;

  private final AtomicBoolean isClosed = new AtomicBoolean();

  /** The identity of the scene that it has shown. Null until it has shown anything. */
  private @Nullable Object shownScene;

  private ShownRows[] shownEntities = {};
  private Map<String, CellDelta.Shown> shownCells = Map.of();

  OpenView(ViewDef spec, Selection selection, HostViews host) {
    this.spec = spec;
    this.selection = selection;
    this.host = host;
  }

  @Override
  public Optional<ViewUpdate> poll() {
    return host.poll(requireOpen());
  }

  @Override
  public Optional<ViewUpdate> poll(Duration timeout) throws InterruptedException {
    return host.await(requireOpen(), timeout);
  }

  private OpenView requireOpen() {
    if (isClosed()) {
      throw new IllegalStateException("the view is closed");
    }
    return this;
  }

  @Override
  public void close() {
    host.checkOutside("close");
    if (!isClosed.getAndSet(true)) {
      host.close(this);
    }
  }

  boolean isClosed() {
    return isClosed.get();
  }

  /** Whether it is closed. If so it drops its copies, since its reader may keep it for long. */
  boolean letGoIfClosed() {
    if (!isClosed()) {
      return false;
    }
    scene = null;
    shownEntities = new ShownRows[0];
    shownCells = Map.of();
    return true;
  }

  boolean awaitsPages() {
    return scene != null && scene.awaitsPages(areas);
  }

  /** Compares the last capture with what it has shown. */
  Optional<ViewUpdate> next(long tick) {
    compared = captured;
    comparedTick = tick;
    HostScene now = scene;
    if (awaitsPages()) {
      return Optional.empty();
    }
    Object identity = now == null ? this : now.identity;
    boolean isFresh = !identity.equals(shownScene);
    if (isFresh) {
      shownScene = identity;
      shownEntities = new ShownRows[0];
      shownCells = Map.of();
    }
    if (now == null) {
      return isFresh
          ? Optional.of(new Update(spec, tick, Optional.empty(), true, new KindDelta[0], Map.of()))
          : Optional.empty();
    }
    KindDelta[] entities = now.entitiesIn(areas, spec.atAnyHeight(), shownEntities);
    shownEntities = new ShownRows[entities.length];
    boolean isNews = isFresh;
    for (int kind = 0; kind < entities.length; kind++) {
      shownEntities[kind] = entities[kind].now;
      isNews |= !entities[kind].isEmpty();
    }
    Map<String, CellDelta> cells = now.layers.isEmpty() ? Map.of() : new HashMap<>();
    Map<String, CellDelta.Shown> shown = now.layers.isEmpty() ? Map.of() : new HashMap<>();
    for (Map.Entry<String, PageCopies> layer : now.layers.entrySet()) {
      CellDelta.Shown before = shownCells.get(layer.getKey());
      CellDelta delta = CellDelta.in(areas, layer.getValue(), before);
      isNews |= delta.differsFrom(before);
      cells.put(layer.getKey(), delta);
      shown.put(layer.getKey(), delta.shown());
    }
    shownCells = shown;
    return isNews
        ? Optional.of(new Update(spec, tick, Optional.of(now.dimension), isFresh, entities, cells))
        : Optional.empty();
  }

  @SuppressWarnings("ArrayRecordComponent") // It is compared only by identity.
  private record Update(
      ViewDef spec,
      long tick,
      Optional<String> dimension,
      boolean isFresh,
      KindDelta[] entities,
      Map<String, CellDelta> layers)
      implements ViewUpdate {
    @Override
    public List<ViewedEntity> left() {
      return KindDelta.left(entities);
    }

    @Override
    public List<ViewedEntity> entered() {
      return KindDelta.entered(entities);
    }

    @Override
    public List<Change> changed() {
      return KindDelta.changed(entities);
    }

    @Override
    public List<Box> boxes(Layer layer) {
      return deltaOf(layer).map(delta -> delta.shown().boxes()).orElse(List.of());
    }

    @Override
    public List<Region> regions(Layer layer) {
      return deltaOf(layer).map(CellDelta::regions).orElse(List.of());
    }

    @Override
    public List<CellChange> cells(Layer layer) {
      return deltaOf(layer).map(CellDelta::cells).orElse(List.of());
    }

    private Optional<CellDelta> deltaOf(Layer layer) {
      if (!spec.layers().contains(layer)) {
        throw new IllegalArgumentException("the view shows no layer " + Names.quote(layer.name()));
      }
      return Optional.ofNullable(layers.get(layer.name()));
    }

    @Override
    public String toString() {
      return "tick %s in %s: %s left, %s entered, %s changed"
          .formatted(
              tick,
              dimension.orElse("no dimension"),
              left().size(),
              entered().size(),
              changed().size());
    }
  }
}
