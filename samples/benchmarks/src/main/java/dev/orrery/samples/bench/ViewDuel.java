package dev.orrery.samples.bench;

import static dev.orrery.samples.bench.Crowd.HEALTH;
import static dev.orrery.samples.bench.Crowd.LAND;
import static dev.orrery.samples.bench.Crowd.PLAYERS;
import static dev.orrery.samples.bench.Crowd.RADIUS;

import dev.orrery.DimensionView;
import dev.orrery.Entity;
import dev.orrery.Kind;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Ticks a {@link Crowd}, and tells each player what has changed around it. The baseline compares
 * two snapshots row by row, and finds who sees each entity in a grid of watchers.
 */
@SuppressWarnings("NullAway.Init") // JMH calls open.
public class ViewDuel extends Duel {
  static final int TICKS = 1;

  private static final int SQUARE = 32;
  private static final int SQUARES = Crowd.TOWN / SQUARE + 3;

  private final List<Long> ourSums = new ArrayList<>();
  private final List<Long> theirSums = new ArrayList<>();
  private final List<Watcher> watchers = Stream.generate(Watcher::new).limit(PLAYERS).toList();
  private final List<List<Watcher>> grid =
      Stream.<List<Watcher>>generate(ArrayList::new).limit((long) SQUARES * SQUARES).toList();
  private Crowd watched;
  private Crowd compared;
  private DimensionView before;

  private record State(long id, double x, double y, int health) {}

  private static final class Watcher {
    double oldX;
    double oldY;
    double x;
    double y;
    final List<State> left = new ArrayList<>();
    final List<State> entered = new ArrayList<>();
    final List<State> changed = new ArrayList<>();
  }

  @Override
  public void open() {
    watched = new Crowd(true, 0, false).withViews();
    compared = new Crowd(true, 0, false);
    before = compared.simulation.snapshot().dimension("land");
  }

  @Override
  void ours() {
    ourSums.add(watched.tickAndRead());
  }

  @Override
  void baseline() {
    compared.simulation.step();
    DimensionView after = compared.simulation.snapshot().dimension("land");
    placeWatchers(after);
    compare(Crowd.PLAYER, after);
    compare(Crowd.MOB, after);
    before = after;
    long sum = 0;
    for (Watcher watcher : watchers) {
      for (State gone : watcher.left) {
        sum -= gone.id;
      }
      for (State come : watcher.entered) {
        sum += 2 * Crowd.sumOf(come.id, come.x, come.y, come.health);
      }
      for (State now : watcher.changed) {
        sum += Crowd.sumOf(now.id, now.x, now.y, now.health);
      }
      watcher.left.clear();
      watcher.entered.clear();
      watcher.changed.clear();
    }
    theirSums.add(sum);
  }

  /** Each is in the squares that it sees or saw, and one step further. */
  private void placeWatchers(DimensionView after) {
    grid.forEach(List::clear);
    Iterator<Entity> earlier = before.all(Crowd.PLAYER).iterator();
    Iterator<Watcher> next = watchers.iterator();
    for (Entity player : after.all(Crowd.PLAYER)) {
      Entity was = earlier.next();
      Watcher watcher = next.next();
      watcher.oldX = was.get(LAND.x());
      watcher.oldY = was.get(LAND.y());
      watcher.x = player.get(LAND.x());
      watcher.y = player.get(LAND.y());
      for (int y = squareOf(watcher.y - RADIUS - 1); y <= squareOf(watcher.y + RADIUS + 1); y++) {
        for (int x = squareOf(watcher.x - RADIUS - 1); x <= squareOf(watcher.x + RADIUS + 1); x++) {
          grid.get(y * SQUARES + x).add(watcher);
        }
      }
    }
  }

  private static int squareOf(double coordinate) {
    return (int) (coordinate + SQUARE) / SQUARE;
  }

  private void compare(Kind kind, DimensionView after) {
    Iterator<Entity> earlier = before.all(kind).iterator();
    for (Entity entity : after.all(kind)) {
      // Nothing is spawned or removed, so it may count on the order, which a real server cannot.
      Entity was = earlier.next();
      double oldX = was.get(LAND.x());
      double oldY = was.get(LAND.y());
      double x = entity.get(LAND.x());
      double y = entity.get(LAND.y());
      List<Watcher> near = grid.get(squareOf(y) * SQUARES + squareOf(x));
      if (near.isEmpty()) {
        continue;
      }
      State now = new State(entity.id().value(), x, y, entity.get(HEALTH));
      boolean differs = x != oldX || y != oldY || now.health != was.get(HEALTH);
      for (int i = 0; i < near.size(); i++) {
        Watcher watcher = near.get(i);
        boolean saw = sees(watcher.oldX, watcher.oldY, oldX, oldY);
        if (sees(watcher.x, watcher.y, x, y)) {
          if (!saw || differs) {
            (saw ? watcher.changed : watcher.entered).add(now);
          }
        } else if (saw) {
          watcher.left.add(now);
        }
      }
    }
  }

  private static boolean sees(double fromX, double fromY, double x, double y) {
    return x >= fromX - RADIUS && x <= fromX + RADIUS && y >= fromY - RADIUS && y <= fromY + RADIUS;
  }

  @Override
  public void close() {
    watched.close();
    compared.close();
    int both = Math.min(ourSums.size(), theirSums.size());
    check(both > 0 && ourSums.subList(0, both).equals(theirSums.subList(0, both)), "the changes");
  }
}
