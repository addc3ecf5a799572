package dev.orrery.oracle.zones;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Box;
import dev.orrery.Dimension;
import dev.orrery.DimensionView;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.IntGrid;
import dev.orrery.Query;
import dev.orrery.Region;
import dev.orrery.WorldView;
import dev.orrery.space.Cell;
import dev.orrery.space.Neighbourhood;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A real dimension for one hook, or a view of one. */
final class RealLand implements Land {
  private final ZonedModel model;
  private final DimensionView view;

  /** Kept for the whole hook, so that what it caches must outlast the generation of land. */
  private final IntGrid soil;

  RealLand(ZonedModel model, DimensionView view) {
    this.model = model;
    this.view = view;
    soil = view.layer(model.soil);
  }

  static Picture pictureOf(WorldView world, Shape shape) {
    Picture picture = Picture.at(world.tick());
    Set<EntityId> ids = new HashSet<>();
    for (DimensionView view : world.dimensions()) {
      RealLand land = new RealLand(ZonedModel.of(shape), view);
      picture.addDimension(
          view.name(),
          view.variables().get(ZonedModel.LOG),
          land.score(),
          view.quarantineReason().isPresent(),
          land.cells());
      view.quarantineReason().ifPresent(reason -> assertThat(reason).contains("planned"));
      land.forEach(picture::add);
      view.all(Query.EVERYTHING).forEach(entity -> ids.add(entity.id()));
    }
    assertThat((long) ids.size()).as("the number of ids").isEqualTo(world.count(Query.EVERYTHING));
    return picture;
  }

  Body bodyOf(Entity entity) {
    return entity == null ? null : new RealBody(model, entity);
  }

  @Override
  public String name() {
    return view.name();
  }

  @Override
  public long tick() {
    return view.tick();
  }

  @Override
  public Box zone() {
    return model.space.zone(view);
  }

  @Override
  public void forEach(Consumer<Body> turn) {
    for (Entity entity : view.all(Query.EVERYTHING)) {
      turn.accept(bodyOf(entity));
    }
  }

  @Override
  public Body spawn(Sort sort, long tag) {
    Entity entity = dim().spawn(model.kinds.get(sort.ordinal()));
    entity.set(ZonedModel.TAG, tag);
    entity.set(ZonedModel.LUCK, dim().random("luck").nextLong());
    return bodyOf(entity);
  }

  @Override
  public List<Body> around(Cell centre, int radius) {
    return new ArrayList<>(
        model
            .space
            .search(view, Query.having(model.space))
            .around(centre, Neighbourhood.moore(radius))
            .stream()
            .map(this::bodyOf)
            .toList());
  }

  @Override
  public int soil(Cell cell) {
    return soil.get(cell.x(), cell.y());
  }

  @Override
  public long survey(Box box) {
    return IntStream.of(soil.read(box).toInts()).asLongStream().reduce(0, Land::mix);
  }

  @Override
  public void setSoil(Cell cell, int value) {
    soil.set(cell.x(), cell.y(), value);
  }

  @Override
  public void fill(Box box, int value) {
    if (value == 0) {
      soil.drop(box);
    } else {
      int[] cells = new int[(int) (box.width() * box.height())];
      Arrays.fill(cells, value);
      soil.write(Region.of(box, cells));
    }
  }

  @Override
  public long score() {
    return view.scores(ZonedModel.TALLY).get(name());
  }

  @Override
  public void addToScore(long amount) {
    view.scores(ZonedModel.TALLY).add(name(), amount);
  }

  @Override
  public void report(long number) {
    dim().send(name(), new ZonedModel.Report(number));
  }

  @Override
  public void log(long number) {
    view.variables().set(ZonedModel.LOG, Land.mix(view.variables().get(ZonedModel.LOG), number));
  }

  private Dimension dim() {
    return (Dimension) view;
  }

  private Map<Cell, Integer> cells() {
    Map<Cell, Integer> found = new HashMap<>();
    for (Box patch : soil.patches()) {
      int[] cells = soil.read(patch).toInts();
      int width = (int) patch.width();
      for (int i = 0; i < cells.length; i++) {
        if (cells[i] != 0) {
          found.put(new Cell(patch.minX() + i % width, patch.minY() + i / width), cells[i]);
        }
      }
    }
    return found;
  }
}
