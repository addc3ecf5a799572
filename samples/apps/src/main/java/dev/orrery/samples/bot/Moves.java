package dev.orrery.samples.bot;

import dev.orrery.samples.bot.Mirror.Cell;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/** Chooses what a bot does next, from its mirror. Any of it may be refused. */
final class Moves {
  private static final List<String> ITEMS = List.of("bone", "gem", "ore", "stone");
  private static final int REACH = 4;
  private static final int STRIDE = 12;

  private final Random random;
  private final Cell home;

  Moves(Random random, int range) {
    this.random = random;
    home = near(new Cell(0, 0), range);
  }

  String next(Mirror mirror) {
    Optional<String> move =
        switch (random.nextInt(10)) {
          case 0, 1, 2 -> dig(mirror);
          case 3 -> Optional.of(line("build", near(mirror.centre(), 2)));
          case 4 -> Optional.of("offer 1 " + item() + " for 1 " + item());
          case 5 -> accept(mirror);
          case 6 -> random.nextInt(4) == 0 ? walkToPortal(mirror) : Optional.empty();
          default -> Optional.empty();
        };
    return move.orElseGet(() -> stroll(mirror));
  }

  private Optional<String> dig(Mirror mirror) {
    Cell here = mirror.centre();
    return mirror.walls().stream()
        .min(Comparator.comparingDouble(wall -> distance(here, wall)))
        .map(
            wall ->
                distance(here, wall) <= REACH
                    ? line("dig", wall)
                    : walkNear(mirror, towards(wall, here, 2), 1));
  }

  private Optional<String> accept(Mirror mirror) {
    List<Map<String, String>> sellers =
        mirror.entities().values().stream()
            .filter(entity -> !entity.getOrDefault("offer", "").isEmpty())
            .toList();
    if (sellers.isEmpty()) {
      return Optional.empty();
    }
    Map<String, String> seller = sellers.get(random.nextInt(sellers.size()));
    String terms =
        seller.getOrDefault("offer", "").replaceAll("(\\w+):(\\d+)", "$2 $1").replace("/", " for ");
    return Optional.of("accept " + seller.get("name") + " " + terms);
  }

  private static Optional<String> walkToPortal(Mirror mirror) {
    return mirror.entities().values().stream()
        .filter(entity -> "portal".equals(entity.get("kind")))
        .findFirst()
        .map(portal -> "walk " + portal.get("x") + " " + portal.get("z"));
  }

  /** Each bot has a home of its own, so that a crowd spreads out. */
  private String stroll(Mirror mirror) {
    Cell here = mirror.centre();
    return distance(here, home) > 2 * STRIDE
        ? walkNear(mirror, towards(here, home, STRIDE), REACH)
        : walkNear(mirror, here, STRIDE);
  }

  private String walkNear(Mirror mirror, Cell place, int reach) {
    Cell goal = near(place, reach);
    return line("walk", mirror.isOpen(goal) ? goal : mirror.centre());
  }

  private Cell near(Cell place, int reach) {
    return new Cell(
        place.x() + random.nextInt(-reach, reach + 1),
        place.z() + random.nextInt(-reach, reach + 1));
  }

  private String item() {
    return ITEMS.get(random.nextInt(ITEMS.size()));
  }

  private static Cell towards(Cell from, Cell to, int steps) {
    double share = steps / distance(from, to);
    return new Cell(
        from.x() + (int) Math.round((to.x() - from.x()) * share),
        from.z() + (int) Math.round((to.z() - from.z()) * share));
  }

  private static double distance(Cell one, Cell other) {
    return Math.hypot(one.x() - other.x(), one.z() - other.z());
  }

  private static String line(String command, Cell cell) {
    return command + " " + cell.x() + " " + cell.z();
  }
}
