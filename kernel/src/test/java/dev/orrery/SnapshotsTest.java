package dev.orrery;

import static dev.orrery.Worlds.BAG;
import static dev.orrery.Worlds.N;
import static dev.orrery.Worlds.STOCK;
import static dev.orrery.Worlds.TARGET;
import static dev.orrery.Worlds.WALKER;
import static dev.orrery.Worlds.X;
import static dev.orrery.Worlds.after;
import static dev.orrery.Worlds.home;
import static dev.orrery.Worlds.model;
import static dev.orrery.Worlds.numbered;
import static dev.orrery.Worlds.walker;
import static dev.orrery.Worlds.walkers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Worlds.Note;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class SnapshotsTest {
  /** Uses every sort of state, so that a fork that lost any would go astray. */
  private static final Model BUSY =
      model()
          .onEntityTimer(Note.class, (dim, e, note) -> e.get(BAG).add(note.text()))
          .dimensionType(
              "busy",
              d ->
                  d.variables(N)
                      .onCreate(dim -> walkers(dim, 17_000))
                      .onMessage(
                          Note.class, (dim, note) -> dim.variables().add(N, note.text().length()))
                      .onArrival(
                          (dim, e, source) -> {
                            if (dim.random("bounce").chance(0.3)) {
                              e.teleportTo(source);
                            }
                          })
                      .onTick(SnapshotsTest::stir))
          .dimension("a", "busy")
          .dimension("b", "busy")
          .build();

  private static void stir(Dimension dim) {
    RandomStream random = dim.random("stir");
    String other = dim.name().equals("a") ? "b" : "a";
    for (Entity e : dim.all(WALKER)) {
      switch (random.nextInt(200)) {
        case 0 -> e.remove();
        case 1 -> walker(dim, e.get(N)).attachTo(e);
        case 2 -> e.teleportTo(other);
        case 3 -> e.setTimer(3, new Note("t" + dim.tick()));
        case 4 -> dim.send(other, new Note("m".repeat(e.get(BAG).size())));
        case 5 -> e.set(TARGET, walker(dim, 0));
        default -> e.add(X, e.get(TARGET) == null ? 1 : 2);
      }
    }
  }

  @Test
  void forkGoesOnAsTheOriginalDoesAndNeitherDisturbsTheSnapshot() {
    LocalSimulation original = LocalSimulation.start(BUSY);
    Snapshot middle = after(original, 10);
    String middleHash = middle.stateHash();

    String end = after(original, 10).stateHash();

    assertThat(after(LocalSimulation.start(middle), 10).stateHash()).isEqualTo(end);
    assertThat(after(LocalSimulation.start(middle), 10).stateHash()).isEqualTo(end);
    assertThat(after(LocalSimulation.start(middle.withSeed(2)), 10).stateHash("a"))
        .isNotEqualTo(original.snapshot().stateHash("a"));
    assertThat(middle.stateHash()).isEqualTo(middleHash).isNotEqualTo(end);
  }

  @Test
  void restoringAtEveryTickOrNeverLookingGivesOneResult() {
    Snapshot restored = LocalSimulation.start(BUSY).snapshot();
    for (int tick = 0; tick < 15; tick++) {
      restored = after(LocalSimulation.start(restored), 1);
    }

    assertThat(restored.stateHash()).isEqualTo(after(LocalSimulation.start(BUSY), 15).stateHash());
  }

  @Test
  void snapshotCanBeReadFromAnyThreadAndWrittenFromNone() {
    LocalSimulation world = LocalSimulation.start(BUSY);
    Snapshot snapshot = world.snapshot();
    Entity e = numbered(snapshot.dimension("a"), 17);

    CompletableFuture<Integer> read =
        CompletableFuture.supplyAsync(
            () -> snapshot.dimension("a").find(e.id()).orElseThrow().get(N));
    world.step(3);

    assertThat(read.join()).isEqualTo(17);
    List<Runnable> writes =
        List.of(
            () -> e.set(X, 1),
            e::remove,
            () -> e.get(BAG).add("x"),
            () -> e.get(STOCK).put("k", 1),
            () -> e.teleportTo("b"));
    writes.forEach(
        write ->
            assertThatThrownBy(write::run)
                .hasMessageContaining("snapshot")
                .hasMessageContaining("can only be read"));
  }

  @Test
  void forkSharesThePagesThatNeitherSideChanges() {
    List<int[]> pages = new ArrayList<>();
    Consumer<Dimension> look = dim -> dim.forEachSlice(WALKER, slice -> pages.add(slice.read(N)));
    Snapshot snapshot =
        after(
            home(dim -> walkers(dim, 17_000), look, dim -> numbered(dim, 16_999).add(N, 1), look),
            2);

    LocalSimulation.start(snapshot).step(2);

    assertThat(pages).hasSize(4);
    assertThat(pages.get(2)).isSameAs(pages.get(0));
    assertThat(pages.get(3)).isNotSameAs(pages.get(1));
  }
}
