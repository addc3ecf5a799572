package dev.orrery;

import static dev.orrery.Worlds.BAG;
import static dev.orrery.Worlds.FRIENDS;
import static dev.orrery.Worlds.N;
import static dev.orrery.Worlds.TARGET;
import static dev.orrery.Worlds.WALKER;
import static dev.orrery.Worlds.after;
import static dev.orrery.Worlds.model;
import static dev.orrery.Worlds.numbered;
import static dev.orrery.Worlds.numbers;
import static dev.orrery.Worlds.walkers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Worlds.Note;
import java.util.List;
import org.junit.jupiter.api.Test;

class EntityTreeTest {
  private static final Storage<EntityTree> OFFLINE = Storage.of("offline", EntityTree.class);
  private static final EntityId HORSE = new EntityId(1);

  private static final Model MODEL =
      model()
          .sharedStorage(OFFLINE)
          .onEntityTimer(
              Note.class, (dim, walker, note) -> walker.get(BAG).add(note.text() + dim.tick()))
          .dimension(
              "a",
              d ->
                  d.onCreate(
                      dim -> {
                        List<Entity> three = walkers(dim, 3);
                        three.get(1).attachTo(three.get(0));
                        three.get(0).get(FRIENDS).addAll(three.subList(1, 3));
                        three.get(0).get(BAG).add("saddle");
                        three.get(0).setTimer(3, new Note("hungry"));
                        three.get(2).set(TARGET, three.get(0));
                      }))
          .dimension("b", d -> {})
          .build();

  private final LocalSimulation world = LocalSimulation.start(MODEL);

  @Test
  void treeComesBackWithItsIdsRidersAndPausedTimers() {
    world.step(1);
    EntityTree tree = world.execute(Commands.takeOut(HORSE));
    Snapshot without = after(world, 10);

    world.execute(Commands.putBack(tree, "b"));
    Entity horse = after(world, 5).dimension("b").find(HORSE).orElseThrow();

    assertThat(numbers(without.dimension("a"))).containsExactly(2);
    assertThat(numbered(without.dimension("a"), 2).get(TARGET)).isNull();
    assertThat(horse.riders()).extracting(Entity::id).containsExactly(new EntityId(2));
    assertThat(numbers(horse.get(FRIENDS))).containsExactly(1, null);
    assertThat(horse.get(BAG)).containsExactly("saddle", "hungry13");
  }

  @Test
  void treeNeverChangesEvenAfterItIsBackWhereItLeft() {
    EntityTree tree = world.execute(Commands.takeOut(HORSE));
    world.execute(Commands.putBack(tree, "a"));

    world.step(5);

    assertThat(tree.root().get(BAG)).containsExactly("saddle");
    assertThatThrownBy(() -> tree.root().set(N, 1)).hasMessageContaining("can only be read");
  }

  @Test
  void treeCanBePutBackOnceAndOnlyIntoAWorldThatLacksIt() {
    Snapshot before = world.snapshot();
    EntityTree tree = world.execute(Commands.takeOut(HORSE));
    world.execute(Commands.putBack(tree, "b"));
    world.execute(Commands.takeOut(HORSE));

    for (LocalSimulation other : List.of(world, LocalSimulation.start(before))) {
      assertThatThrownBy(() -> other.execute(Commands.putBack(tree, "b")))
          .hasMessageContaining("the tree of walker 0:1 is not out of this world");
    }
  }

  @Test
  void storedTreeIsInTheSnapshotAndEachForkMayPutItBack() {
    world.executeLocal(w -> w.storage(OFFLINE).put("horse", w.takeOut(HORSE)));
    LocalSimulation fork = LocalSimulation.start(world.snapshot());

    for (LocalSimulation either : List.of(world, fork)) {
      either.executeLocal(w -> w.run(Commands.putBack(w.storage(OFFLINE).remove("horse"), "b")));
    }

    assertThat(after(fork, 4).stateHash()).isEqualTo(after(world, 4).stateHash());
    assertThat(fork.snapshot().count(WALKER)).isEqualTo(3);
  }
}
