package dev.orrery;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** After many searches the world lists where its entities are, and that list soon goes stale. */
class FindingTravellersTest {
  private static final int ROOMS = 200;
  private static final int EACH = 3;
  private static final Kind GUEST = Kind.of("guest");

  record WhereIs(EntityId entity) implements Command.OnEntity<String> {
    @Override
    public String runOn(Dimension dimension, Entity guest) {
      return dimension.name();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCommandReachesEachEntityAfterEachTeleport(boolean addressable) {
    Model.Builder model =
        Model.builder()
            .kinds(GUEST)
            .commands(WhereIs.class)
            .dimensionType(
                "room",
                d ->
                    d.onCreate(dim -> IntStream.range(0, EACH).forEach(i -> dim.spawn(GUEST)))
                        .onTick(dim -> dim.all(GUEST).forEach(one -> one.teleportTo(next(dim)))));
    IntStream.range(0, ROOMS).forEach(room -> model.dimension(Integer.toString(room), "room"));
    try (LocalSimulation world =
        LocalSimulation.start((addressable ? model.addressable(GUEST) : model).build())) {
      for (int tick = 0; tick < 3; tick++) {
        world.step();
        for (DimensionView room : world.snapshot().dimensions()) {
          List<EntityId> guests = room.all(GUEST).stream().map(Entity::id).toList();
          assertThat(guests)
              .hasSize(EACH)
              .allMatch(id -> world.execute(new WhereIs(id)).equals(room.name()));
        }
      }
    }
  }

  private static String next(Dimension room) {
    return Integer.toString((Integer.parseInt(room.name()) + 1) % ROOMS);
  }
}
