package dev.orrery.persistence.checksum;

import static dev.orrery.persistence.checksum.Build.N;
import static dev.orrery.persistence.checksum.Build.SOIL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Dimension;
import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.ListField;
import dev.orrery.MapField;
import dev.orrery.Model;
import dev.orrery.Storage;
import dev.orrery.ValueField;
import dev.orrery.internal.checksum.Coverage;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.state.Contents;
import dev.orrery.internal.world.CheckedWorld;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Counts the values that a checksum reads, and the pages that it makes a world copy. */
class ChecksumCostTest {
  private static final int MANY = 20_000;
  private static final int FEW = 25;
  private static final ValueField<Counted> HELD = Field.ofValue("counted", Counted.class);
  private static final ListField<Counted> LIST = Field.ofList("counted list", Counted.class);
  private static final MapField<Counted, Counted> MAP =
      Field.ofMap("counted map", Counted.class, Counted.class);
  private static final Storage<Counted> STORE = Storage.of("counted", Counted.class);
  private static final Kind THING = Kind.of("thing", HELD, N);
  private static int reads;

  record Change(int n, boolean fails) {}

  record Overflow() {}

  record Counted(int n) {
    @Override
    public int n() {
      reads++;
      return n;
    }
  }

  private Consumer<Dimension> nextTick = dim -> {};
  private final Model model =
      Model.builder()
          .kinds(THING)
          .dimension(
              "home",
              d ->
                  d.variables(LIST, MAP)
                      .storages(STORE)
                      .layers(SOIL)
                      .onTimer(Counted.class, (dim, value) -> {})
                      .onMessage(Counted.class, (dim, value) -> {})
                      .onMessage(Change.class, ChecksumCostTest::change)
                      .onMessage(
                          Overflow.class,
                          (dim, message) ->
                              changeWithoutEnd(
                                  dim.variables().get(LIST), dim.variables().get(MAP), 0))
                      .onTick(dim -> nextTick.accept(dim)))
          .build();
  private final Coverage coverage = Coverage.of((ModelDef) model);
  private final CheckedWorld world = CheckedWorld.start(model, 1);

  private void tick(Consumer<Dimension> change) {
    nextTick = change;
    world.simulation.step();
  }

  private int readsOfAChecksum() {
    reads = 0;
    world.checksum(coverage);
    return reads;
  }

  private static void addOneOfEach(Dimension dim, int n) {
    Counted value = new Counted(n);
    dim.spawn(THING).set(HELD, value);
    dim.variables().get(LIST).add(value);
    dim.variables().get(MAP).put(value, value);
    dim.storage(STORE).put("key " + n, value);
    dim.setTimer(1000, value);
  }

  private static void changeOneOfEach(Dimension dim, int n) {
    addOneOfEach(dim, -n);
    dim.all(THING).iterator().next().remove();
    dim.variables().get(LIST).remove(0);
    dim.variables().get(MAP).remove(new Counted(n));
    dim.storage(STORE).remove("key " + n);
  }

  private static void change(Dimension dim, Change change) {
    changeOneOfEach(dim, change.n());
    if (change.fails()) {
      throw new IllegalStateException("undo it");
    }
  }

  @Test
  void onlyWhatHasChangedIsReadAgain() {
    tick(dim -> IntStream.range(0, MANY).forEach(n -> addOneOfEach(dim, n)));
    assertThat(readsOfAChecksum()).isEqualTo(6 * MANY);
    assertThat(readsOfAChecksum()).isZero();

    // The list and the map keep sums from their first change on.
    tick(dim -> changeOneOfEach(dim, 1));
    assertThat(readsOfAChecksum()).isBetween(3 * MANY, 3 * MANY + FEW);

    tick(dim -> changeOneOfEach(dim, 2));
    assertThat(readsOfAChecksum()).isBetween(6, FEW);

    tick(dim -> changeOneOfEach(dim, 3));
    world.simulation.snapshot();
    assertThat(readsOfAChecksum()).isBetween(6, FEW);

    tick(dim -> changeOneOfEach(dim, 4));
    assertThat(readsOfAChecksum()).isBetween(6, 2 * FEW);

    world.command(inside -> inside.visit("home", dim -> changeOneOfEach(dim, 5)));
    assertThat(readsOfAChecksum()).isBetween(6, FEW);

    for (boolean fails : List.of(false, true)) {
      world.simulation.send("home", new Change(fails ? 7 : 6, fails));
      tick(dim -> {});
      assertThat(readsOfAChecksum()).isBetween(6, 2 * FEW);
    }
  }

  private static void changeWithoutEnd(List<Counted> list, Map<Counted, Counted> map, int n) {
    Counted value = new Counted(n);
    list.add(value);
    map.put(value, value);
    map.remove(new Counted(n - 2));
    changeWithoutEnd(list, map, n + 1);
  }

  @Test
  void aMessageThatOverflowsTheStackLeavesTheSumsRight() {
    for (int turn = 0; turn < 2; turn++) {
      int first = 100 * turn;
      tick(dim -> IntStream.range(first, first + 100).forEach(n -> addOneOfEach(dim, n)));
      world.checksum(coverage);
    }
    CheckedWorld twin = CheckedWorld.start(world.simulation.snapshot());
    nextTick = dim -> addOneOfEach(dim, -1);
    for (int turn = 0; turn < 5; turn++) {
      var outcome = world.simulation.send("home", new Overflow());
      world.simulation.step();
      twin.simulation.step();

      assertThat(outcome.join().reason()).contains("StackOverflowError");
      assertThat(world.checksum(coverage)).isEqualTo(twin.checksum(coverage));
    }
  }

  @Test
  void onlyTheNewMessagesOfAnInboxAreRead() {
    world.command(
        inside -> IntStream.range(0, MANY).forEach(n -> inside.send("home", new Counted(n))));
    assertThat(readsOfAChecksum()).isEqualTo(MANY);
    world.command(inside -> inside.send("home", new Counted(0)));
    assertThat(readsOfAChecksum()).isOne();
  }

  @Test
  void noPageIsCopied() {
    List<Object> columns = new ArrayList<>();
    List<Object> cells = new ArrayList<>();
    tick(dim -> dim.spawn(THING));
    for (int turn = 0; turn < 2; turn++) {
      tick(
          dim -> {
            dim.forEachSlice(THING, slice -> columns.add(slice.write(N)));
            dim.layer(SOIL).set(0, 0, 5 + cells.size());
          });
      Contents contents = world.live.shards().source().state(0).contents();
      cells.add(contents.layer(SOIL, "home").pages().get(0).cells());
      world.checksum(coverage);
    }
    assertThat(columns.get(1)).isSameAs(columns.get(0));
    assertThat(cells.get(1)).isSameAs(cells.get(0));
  }
}
