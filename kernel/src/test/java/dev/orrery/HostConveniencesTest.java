package dev.orrery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** What a host needs to talk of entities and failures to its own clients. */
class HostConveniencesTest {
  private static final IntField HEALTH = Field.ofInt("health", 20);
  private static final ListField<String> BAG = Field.ofList("bag", String.class);
  private static final ValueField<String> NAME = Field.ofValue("name", String.class, "ada");
  private static final Kind PLAYER = Kind.of("player", HEALTH, BAG, NAME);

  private final List<String> reasonsHeard = new ArrayList<>();
  private final LocalSimulation world =
      LocalSimulation.start(
          Model.builder()
              .kinds(PLAYER)
              .commands(Buy.class)
              .dimension(
                  "lobby",
                  d ->
                      d.onOutcome(
                          Buy.class, (dim, buy, outcome) -> reasonsHeard.add(outcome.reason())))
              .dimension("town", d -> d.onCreate(dim -> dim.spawn(PLAYER).get(BAG).add("rope")))
              .build());

  static final class SoldOut extends RuntimeException {
    private static final long serialVersionUID = 1;

    SoldOut() {
      super("none is left");
    }
  }

  record Buy() implements Command<Void> {
    @Override
    public Void run(World world) {
      throw new SoldOut();
    }
  }

  @Test
  void anIdIsReadBackFromItsTextAndLeadsToTheEntitysFields() {
    Snapshot snapshot = world.snapshot();
    EntityId id = EntityId.parse("1:1");
    Entity player = snapshot.dimension(snapshot.locate(id).orElseThrow()).find(id).orElseThrow();

    assertThat(PLAYER.fields().stream().map(field -> field + "=" + player.valueOf(field)))
        .containsExactly("health=20", "bag=[rope]", "name=ada");
    assertThat(snapshot.dimensionNames()).containsExactly("lobby", "town");
    assertThat(snapshot.locate(EntityId.parse("0:1"))).isEmpty();
    assertThatThrownBy(() -> player.valueOf(Field.ofInt("mana"))).hasMessageContaining("no field");
    assertThatThrownBy(() -> EntityId.parse("1:9999999999999")).hasMessageContaining("like 0:17");
  }

  @Test
  void aModelsOwnExceptionReachesTheHostAndItsWordsReachAHook() {
    CompletableFuture<Outcome<Void>> ofHost = world.submit(new Buy());
    world.executeLocal(
        all -> {
          all.visit("lobby", dim -> dim.submit(new Buy()));
          return null;
        });
    world.step(2);

    assertThat(ofHost.join().failure()).containsInstanceOf(SoldOut.class);
    assertThat(reasonsHeard).singleElement().asString().endsWith("SoldOut: none is left");
  }
}
