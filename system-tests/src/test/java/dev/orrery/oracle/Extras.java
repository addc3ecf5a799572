package dev.orrery.oracle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.Parameter;
import dev.orrery.Query;
import dev.orrery.RandomStream;
import dev.orrery.World;
import dev.orrery.space.Cell;
import dev.orrery.space.ContinuousSpace;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Network;
import dev.orrery.space.Space;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

/**
 * What the real side does beyond the oracle: draws, a parameter, spaces, a script and stale
 * handles. It checks itself against brute force, and leaves a digest in the world for hashes to
 * compare.
 */
final class Extras {
  static final Parameter<Integer> SALT = Parameter.ofInt("extra-salt", 0, 0, 99);
  static final String SCRIPT =
      "orrery.on_tick(function() storage.sum = (storage.sum or 0) + math.random(100) end)";

  private static final int SIDE = 4;
  private static final int TOO_MANY = 200;
  private static final ContinuousSpace SKY = Space.continuous("extra-sky", 10, 10).wrapping();
  private static final GridSpace YARD = Space.grid("extra-yard", SIDE, SIDE).onePerCell();
  private static final Network WEB = Space.network("extra-web");

  /** What the last hook to come here was given, on whichever thread. */
  private static final AtomicReference<Dimension> SMUGGLED = new AtomicReference<>();

  private Extras() {}

  static List<Field> spacesOf(Species species) {
    return switch (species) {
      case BEAST -> List.of(SKY, WEB);
      case CART -> List.of(SKY, YARD, WEB);
      case GHOST -> List.of(YARD);
      default -> List.of();
    };
  }

  static boolean isExtra(Field field) {
    return field.name().contains("extra-");
  }

  static int stir(World world) {
    RandomStream random = world.random("stir");
    world.setParameter(SALT, random.nextInt(100));
    return random.nextInt(1 << 30);
  }

  static int stir(Dimension at) {
    Dimension foreign = SMUGGLED.getAndSet(at);
    if (foreign != null && foreign != at) {
      assertThat(catchThrowable(() -> foreign.count(Query.EVERYTHING)))
          .as("the use of another hook's dimension")
          .isInstanceOf(IllegalStateException.class);
    }
    RandomStream random = at.random("stir");
    int digest = random.nextInt(1 << 30) + at.parameter(SALT);
    return at.count(Query.EVERYTHING) > TOO_MANY
        ? digest
        : digest + fly(at, random) + park(at, random) + befriend(at, random);
  }

  private static int fly(Dimension at, RandomStream random) {
    Query fliers = Query.having(SKY.x());
    List<Entity> all = List.copyOf(at.all(fliers));
    if (all.isEmpty() || hasTwoWithOneId(at)) {
      return 0;
    }
    Entity centre = random.pick(all);
    SKY.moveToRandom(centre, random);
    List<Entity> near =
        all.stream()
            .filter(
                other ->
                    !other.equals(centre)
                        && SKY.isPlaced(other)
                        && SKY.distance(centre, other) <= 4)
            .toList();
    assertThat(List.copyOf(SKY.search(at, fliers).within(centre, 4))).isEqualTo(near);
    return near.size();
  }

  private static int park(Dimension at, RandomStream random) {
    List<Entity> all = List.copyOf(at.all(Query.having(YARD.x())));
    if (!all.isEmpty() && YARD.countEmptyCells(at) > 0) {
      YARD.moveTo(random.pick(all), YARD.randomEmptyCell(at, random));
    }
    List<Cell> taken = all.stream().filter(YARD::isPlaced).map(YARD::cellOf).toList();
    assertThat(taken).doesNotHaveDuplicates().hasSize(SIDE * SIDE - YARD.countEmptyCells(at));
    return taken.size();
  }

  private static int befriend(Dimension at, RandomStream random) {
    Query members = Query.having(WEB.edges());
    List<Entity> all = List.copyOf(at.all(members));
    if (all.size() < 2 || hasTwoWithOneId(at)) {
      return 0;
    }
    Entity one = random.pick(all.subList(1, all.size()));
    WEB.connect(all.get(0), one);
    List<Entity> contacts =
        all.stream().filter(other -> !other.equals(one) && WEB.isConnected(one, other)).toList();
    assertThat(List.copyOf(WEB.search(at, members).of(one)))
        .containsExactlyInAnyOrderElementsOf(contacts);
    return contacts.size();
  }

  /** By rule 59 a start hook that runs again may meet such entities, and they count as equal. */
  private static boolean hasTwoWithOneId(Dimension at) {
    return at.all(Query.EVERYTHING).stream().map(Entity::id).distinct().count()
        < at.count(Query.EVERYTHING);
  }
}
