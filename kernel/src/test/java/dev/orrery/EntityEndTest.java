package dev.orrery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.space.GridSpace;
import dev.orrery.space.Neighbourhood;
import dev.orrery.space.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class EntityEndTest {
  private static final GridSpace GRID = Space.grid("grid", 8, 8).onePerCell();
  private static final IntField N = Field.ofInt("n");
  private static final RefField FOE = Field.ofRef("foe");
  private static final ListField<String> BAG = Field.ofList("bag", String.class);
  private static final Kind MOB = Kind.of("mob", GRID, N, FOE, BAG);
  private static final Kind LOOT = Kind.of("loot", GRID, N);

  private final List<String> heard = new ArrayList<>();
  private LocalSimulation world;
  private Consumer<Dimension> action = dim -> {};

  record Act() {}

  record Ended(int n, EndCause cause) {}

  /** Dimension "a" starts with mobs 0 to 3. Each end is an event, and then runs the hook. */
  private void start(Model.EntityHook<EndCause> hook) {
    Model model =
        Model.builder()
            .kinds(MOB, LOOT)
            .events(Ended.class)
            .onEntityEnd(MOB, (dim, mob, cause) -> dim.emit(new Ended(mob.get(N), cause)))
            .onEntityEnd(MOB, hook)
            .dimension(
                "a",
                d ->
                    d.onCreate(dim -> IntStream.range(0, 4).forEach(n -> dim.spawn(MOB).set(N, n)))
                        .onMessage(Act.class, (dim, act) -> act(dim))
                        .onTick(this::act))
            .dimension("b", d -> {})
            .build();
    world = LocalSimulation.start(model, 1, FailurePolicy.QUARANTINE);
    world.listen(
        Ended.class,
        event -> heard.add(event.value().n + (event.value().cause == EndCause.REMOVED ? "" : "!")));
  }

  private void act(Dimension dim) {
    Consumer<Dimension> once = action;
    action = unused -> {};
    once.accept(dim);
  }

  private void tick(Consumer<Dimension> hook) {
    action = hook;
    world.step();
  }

  private void command(Consumer<Dimension> work) {
    world.executeLocal(
        all ->
            all.in(
                "a",
                dim -> {
                  work.accept(dim);
                  return 0;
                }));
  }

  private static Entity mob(DimensionView dim, int n) {
    return dim.all(MOB).stream().filter(each -> each.get(N) == n).findFirst().orElseThrow();
  }

  private String hash() {
    return world.snapshot().stateHash();
  }

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void eachWayOfRemovingRunsTheHookOnceWithTheLastFields() {
    start((dim, mob, cause) -> {});
    tick(
        dim -> {
          Entity brief = dim.spawn(LOOT);
          brief.changeKind(MOB);
          brief.set(N, 9);
          brief.remove();
          dim.spawn(LOOT).remove();
          dim.forEachSlice(
              MOB,
              slice ->
                  slice.forEach(
                      mob -> {
                        if (mob.get(N) == 1) {
                          mob.remove();
                          mob.set(N, 11);
                        }
                      }));
          dim.inParallel(
              MOB,
              (part, some) ->
                  some.forEach(
                      mob -> {
                        if (mob.get(N) == 2) {
                          mob.remove();
                          mob.set(N, 22);
                        }
                      }));
        });
    command(dim -> mob(dim, 3).remove());
    world.execute(Commands.removeDimension("a", Residents.discard()));

    assertThat(heard).containsExactly("9", "11", "22", "3", "0!");
  }

  @Test
  void travellingAndBeingTakenOutAreNoEnd() {
    start((dim, mob, cause) -> {});
    tick(dim -> mob(dim, 0).teleportTo("b"));
    EntityTree tree = world.execute(Commands.takeOut(mob(world.snapshot().dimension("a"), 1).id()));
    world.execute(Commands.putBack(tree, "a"));
    world.execute(Commands.removeDimension("a", Residents.moveTo("b")));

    assertThat(heard).isEmpty();
    assertThat(world.snapshot().count(MOB)).isEqualTo(4);
  }

  @Test
  void hookDropsLootInTheFreedCellAndReachesFoeMountAndRiders() {
    start(
        (dim, mob, cause) -> {
          if (GRID.isPlaced(mob)) {
            assertThat(mob.isAlive()).isFalse();
            assertThat(dim.find(mob.id())).isEmpty();
            Entity loot = dim.spawn(LOOT);
            GRID.moveTo(loot, GRID.cellOf(mob));
            loot.set(N, mob.get(BAG).size());
            mob.get(FOE).add(N, 100);
            mob.mount().add(N, 200);
            mob.riders().forEach(Entity::remove);
            assertThatThrownBy(() -> mob.set(N, 1)).hasMessageContaining("can only be read");
            assertThatThrownBy(() -> GRID.countAround(mob, Neighbourhood.moore(1), MOB))
                .hasMessageContaining("a removed entity is in no space");
          } else {
            assertThat(mob.mount()).isNull();
            assertThatThrownBy(() -> GRID.cellOf(mob))
                .hasMessageContaining("the removed mob had no position");
          }
        });
    tick(
        dim -> {
          Entity victim = mob(dim, 0);
          GRID.moveTo(victim, 5, 6);
          victim.get(BAG).addAll(List.of("sword", "apple"));
          victim.set(FOE, mob(dim, 1));
          victim.attachTo(mob(dim, 2));
          mob(dim, 3).attachTo(victim);
          victim.remove();
        });

    DimensionView after = world.snapshot().dimension("a");
    assertThat(after.quarantineReason()).isEmpty();
    assertThat(heard).containsExactly("0", "3");
    assertThat(after.all(MOB)).extracting(mob -> mob.get(N)).containsExactlyInAnyOrder(101, 202);
    assertThat(after.all(LOOT))
        .extracting(loot -> List.of(loot.get(GRID.x()), loot.get(GRID.y()), loot.get(N)))
        .containsExactly(List.of(5, 6, 2));
  }

  @Test
  void chainGoesBreadthFirstAndNeedsNoStack() {
    start(
        (dim, mob, cause) -> {
          if (mob.get(N) < 20_000) {
            Entity next = dim.spawn(MOB);
            next.set(N, mob.get(N) + 10);
            next.remove();
          }
        });
    tick(dim -> List.of(1, 0).forEach(n -> mob(dim, n).remove()));

    assertThat(heard).startsWith("1", "0", "11", "10").hasSize(4002);
  }

  @Test
  void endlessChainFailsItsCommand() {
    start(
        (dim, mob, cause) ->
            IntStream.range(0, 100_000).forEach(n -> dim.spawn(n == 0 ? MOB : LOOT).remove()));
    String before = hash();

    assertThatThrownBy(() -> command(dim -> mob(dim, 0).remove()))
        .hasMessageContaining("at most 1000000 entities in one chain");
    assertThat(hash()).isEqualTo(before);
  }

  @Test
  void hookIsUndoneWithItsCommandOrMessage() {
    start(
        (dim, mob, cause) -> {
          dim.spawn(LOOT);
          if (mob.get(N) == 1) {
            throw new RefusedException("immortal");
          }
        });
    String before = hash();
    assertThatThrownBy(
            () ->
                world.executeLocal(
                    all -> {
                      all.in(
                          "a",
                          dim -> {
                            mob(dim, 0).remove();
                            return 0;
                          });
                      throw new IllegalStateException("planned");
                    }))
        .hasMessage("planned");
    assertThatThrownBy(() -> world.execute(Commands.removeDimension("a", Residents.discard())))
        .hasMessage("immortal");
    assertThat(hash()).isEqualTo(before);

    CompletableFuture<Outcome<Void>> sent = world.send("a", new Act());
    tick(dim -> List.of(0, 1, 2).forEach(n -> mob(dim, n).remove()));
    assertThat(sent.join().status()).isEqualTo(Outcome.Status.REFUSED);
    tick(dim -> mob(dim, 3).remove());
    assertThat(heard).containsExactly("3");
    assertThat(world.snapshot().count(MOB)).isEqualTo(3);
    assertThat(world.snapshot().count(LOOT)).isOne();
  }

  @Test
  void removalThatStandsInQuarantineGetsItsHook() {
    start((dim, mob, cause) -> assertThat(mob.get(N)).isNotZero());
    tick(
        dim -> {
          List.of(0, 1).forEach(n -> mob(dim, n).remove());
          throw new IllegalStateException("planned");
        });
    assertThat(world.snapshot().dimension("a").quarantineReason().orElseThrow())
        .contains("planned");
    world.execute(Commands.removeDimension("a", Residents.discard()));

    assertThat(heard).containsExactlyInAnyOrder("0", "1", "2!", "3!");
  }

  @Test
  void whatIsSpawnedInADimensionThatIsRemovedEndsToo() {
    start(
        (dim, mob, cause) -> {
          if (mob.get(N) == 3 || mob.get(N) < 0) {
            dim.spawn(MOB).set(N, mob.get(N) < 0 ? -1 : 7);
          }
        });
    command(dim -> mob(dim, 0).set(N, -1));
    assertThatThrownBy(() -> world.execute(Commands.removeDimension("a", Residents.discard())))
        .hasMessageContaining("keep spawning");
    command(dim -> mob(dim, -1).set(N, 0));
    world.execute(Commands.removeDimension("a", Residents.discard()));

    assertThat(heard).containsExactly("0!", "1!", "2!", "3!", "7!");
  }
}
