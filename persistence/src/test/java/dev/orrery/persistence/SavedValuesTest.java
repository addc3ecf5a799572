package dev.orrery.persistence;

import static dev.orrery.persistence.Stores.home;
import static dev.orrery.persistence.Stores.load;
import static dev.orrery.persistence.Stores.saved;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Box;
import dev.orrery.Command;
import dev.orrery.Commands;
import dev.orrery.DimensionView;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.EntityTree;
import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.Region;
import dev.orrery.Snapshot;
import dev.orrery.Storage;
import dev.orrery.ValueField;
import dev.orrery.ValueList;
import dev.orrery.ValueType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavedValuesTest {
  sealed interface Shape {}

  record Circle(float radius) implements Shape {}

  enum Plain implements Shape {
    DOT,
    CROSS {}
  }

  record Everything(
      boolean flag,
      byte tiny,
      short small,
      char letter,
      int whole,
      long wide,
      double real,
      Long boxed,
      UUID id,
      String text,
      ValueList<ValueList<Shape>> shapes,
      Region region) {}

  record Chain(int link, Chain next) {}

  record Pair(Pair left, Pair right) {}

  record Note(String text) {}

  private static <T> T throughASave(ValueField<T> field, T value) {
    Model.Builder model =
        home(d -> d.variables(field).onCreate(dim -> dim.variables().set(field, value)));
    return load(saved(model, 0), model).dimension("home").variables().get(field);
  }

  @Test
  void everySortOfValueComesBackEqual() {
    Everything value =
        new Everything(
            true,
            Byte.MIN_VALUE,
            Short.MIN_VALUE,
            '\uffff',
            Integer.MIN_VALUE,
            Long.MIN_VALUE,
            -0.0,
            null,
            new UUID(-1, 7),
            "é😀\0\ud800",
            ValueList.of(
                ValueList.of(new Circle(Float.NaN), Plain.CROSS, Plain.DOT), ValueList.of()),
            Region.of(Box.at(-2, -3, 2, 1), new short[] {-1, 300}));

    assertThat(throughASave(Field.ofValue("everything", Everything.class), value)).isEqualTo(value);
  }

  @Test
  void valueOfAnyDepthComesBack() {
    Chain chain = null;
    for (int link = 0; link < 200_000; link++) {
      chain = new Chain(link, chain);
    }

    Chain loaded = throughASave(Field.ofValue("chain", Chain.class), chain);

    assertThat(Stream.iterate(loaded, Objects::nonNull, Chain::next).mapToLong(Chain::link).sum())
        .isEqualTo(199_999L * 100_000);
  }

  @Test
  void partThatAValueHoldsTwiceIsSavedOnce() {
    Pair pair = null;
    for (int level = 0; level < 200; level++) {
      pair = new Pair(pair, pair);
    }

    Pair loaded = throughASave(Field.ofValue("pair", Pair.class), pair);

    assertThat(loaded.left() == loaded.right()).isTrue();
  }

  @Test
  void valueLargerThanManyFramesComesBack() {
    byte[] noise = new byte[20_000_001];
    new Random(1).nextBytes(noise);
    ValueType<BitSet> bits =
        ValueType.coded(BitSet.class, byte[].class, BitSet::toByteArray, BitSet::valueOf);

    assertThat(
            throughASave(Field.ofValue("bits", bits), BitSet.valueOf(noise))
                .equals(BitSet.valueOf(noise)))
        .isTrue();
  }

  @Test
  void treeThatWasOutDuringTheSaveGoesBackOnceWithItsRiderAndTimer() {
    Kind player = Kind.of("player");
    Storage<EntityTree> offline = Storage.of("offline", EntityTree.class);
    Model.Builder model =
        home(
                d ->
                    d.onCreate(
                        dim -> {
                          Entity horse = dim.spawn(player);
                          dim.spawn(player).attachTo(horse);
                          horse.setTimer(2, new Note("buck"));
                        }),
                player)
            .sharedStorage(offline)
            .onEntityTimer(Note.class, (dim, horse, note) -> horse.riders().get(0).remove());
    LocalSimulation before = LocalSimulation.start(model.build());
    before.executeLocal(world -> world.storage(offline).put("ann", world.takeOut(new EntityId(1))));

    LocalSimulation after = LocalSimulation.start(load(saved(before.snapshot()), model));
    assertThat(after.snapshot().stateHash()).isEqualTo(before.snapshot().stateHash());
    Command<Void> putBack = Commands.putBack(after.snapshot().storage(offline).get("ann"), "home");
    after.execute(putBack);

    assertThat(after.snapshot().count(player)).isEqualTo(2);
    assertThatThrownBy(() -> after.execute(putBack)).hasMessageContaining("put back already");
    after.step(2);
    assertThat(after.snapshot().count(player)).isEqualTo(1);
  }

  @Test
  void anyDimensionNameIsSafeToSaveUnder(@TempDir Path parent) throws IOException {
    List<String> names =
        List.of(
            "../../escape",
            "/",
            "CON",
            "a",
            "A",
            "a\0b",
            "x\n\"y\"",
            "é",
            "e\u0301",
            "\ud800",
            "n".repeat(256),
            "lock");
    Model.Builder model = Model.builder().dimensionType("any", d -> {});
    names.forEach(name -> model.dimension(name, "any"));
    Path folder = parent.resolve("deep/my wörld");

    try (Saves saves = Saves.in(folder)) {
      saves.write(LocalSimulation.start(model.build()).snapshot());
      assertThat(load(saves, model).dimensions()).extracting(DimensionView::name).isEqualTo(names);
    }
    try (Stream<Path> files = Files.walk(parent).filter(Files::isRegularFile)) {
      assertThat(files.map(file -> folder.relativize(file).toString()))
          .containsExactlyInAnyOrder("lock", "save-000001.json", "save-000001-001.lz4");
    }
  }

  @Test
  void readyMadeCommandThatNamesWhatTheModelLacksIsRefusedBeforeItCanBeSaved() {
    LocalSimulation world = LocalSimulation.start(home(d -> {}).build());

    assertThatThrownBy(() -> world.submit(Commands.set(Field.ofInt("stray"), 1)))
        .hasMessageContaining("no shared value \"stray\"");
    assertThatThrownBy(
            () -> world.submit(Commands.remove(Storage.of("stray", String.class), "key")))
        .hasMessageContaining("storage \"stray\"");
    assertThatThrownBy(() -> world.submit(Commands.addDimension("new", "home", new Note("stray"))))
        .hasMessageContaining("created with a Note");
  }

  @Test
  void hostStateIsCapturedWithTheSnapshotAndRestoredBeforeTheStartHooks() {
    List<String> host = new ArrayList<>(List.of("first"));
    Model.Builder model =
        home(d -> d.onStart(dim -> host.add("started")))
            .hostState(
                "log",
                ValueType.of(Note.class),
                () -> new Note(String.join(" ", host)),
                note -> host.add("restored " + note.text()));
    Saves saves = saved(model, 1);
    host.clear();

    Snapshot loaded = load(saves, model);
    assertThat(host).isEmpty();
    LocalSimulation.start(loaded);

    assertThat(host).containsExactly("restored first started", "started");
  }
}
