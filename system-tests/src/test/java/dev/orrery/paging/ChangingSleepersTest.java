package dev.orrery.paging;

import static dev.orrery.paging.Pasture.AGE;
import static dev.orrery.paging.Pasture.BLOCK;
import static dev.orrery.paging.Pasture.LAND;
import static dev.orrery.paging.Pasture.SHEPHERD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.BooleanField;
import dev.orrery.Box;
import dev.orrery.Command;
import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.EntityTree;
import dev.orrery.Field;
import dev.orrery.FloatField;
import dev.orrery.Kind;
import dev.orrery.ListField;
import dev.orrery.LocalSimulation;
import dev.orrery.MapField;
import dev.orrery.Model;
import dev.orrery.RefField;
import dev.orrery.Stepper;
import dev.orrery.ValueField;
import dev.orrery.ValueList;
import dev.orrery.ValueMap;
import dev.orrery.ValueType;
import dev.orrery.World;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sleepers with every sort of value are changed in every way, and then woken. */
class ChangingSleepersTest {
  private static final BooleanField SHORN = Field.ofBoolean("shorn");
  private static final FloatField WOOL = Field.ofFloat("wool", -0f);
  private static final RefField MOTHER = Field.ofRef("mother");
  private static final ValueField<Mark> MARK = Field.ofValue("mark", Mark.class, Dye.RED);
  private static final ValueField<EntityTree> LAMB = Field.ofValue("lamb", EntityTree.class);
  private static final ListField<BigInteger> GENES =
      Field.ofList(
          "genes",
          ValueType.coded(
              BigInteger.class, byte[].class, BigInteger::toByteArray, BigInteger::new));
  private static final MapField<Dye, Entity> RIVALS = Field.ofRefMap("rivals", Dye.class);
  private static final Kind SHEEP =
      Kind.of("sheep", LAND, AGE, SHORN, WOOL, MOTHER, MARK, LAMB, GENES, RIVALS);
  private static final Kind RAM = Kind.of("ram", LAND, AGE, MARK, GENES);

  private static final Model MODEL =
      Pasture.of(SHEEP, 4 * BLOCK + 100, ChangingSleepersTest::fill, ChangingSleepersTest::script)
          .kinds(RAM)
          .addressable(SHEEP)
          .commands(Pick.class, TakeOut.class, Carry.class, Bear.class, PutBack.class)
          .commands(Cull.class, Remove.class)
          .dimension(
              "market", d -> d.onTick(dim -> dim.all(SHEEP).forEach(ChangingSleepersTest::sell)))
          .build();

  @TempDir Path folder;

  sealed interface Mark {}

  enum Dye implements Mark {
    RED,
    BLUE {}
  }

  record Brand(String text, char sign, double size, UUID owner, Box pen, ValueList<Mark> older)
      implements Mark {}

  record Sales(ValueMap<Instant, BigDecimal> prices, ValueMap<Dye, Duration> worn)
      implements Mark {}

  /** Gives the id of a sleeper whose fields are all set. */
  record Pick() implements OnLand<EntityId> {
    @Override
    public EntityId runIn(Dimension dim) {
      return dim.all(SHEEP).stream().skip(7).findFirst().orElseThrow().id();
    }
  }

  record TakeOut(EntityId id) implements Command<EntityTree> {
    @Override
    public EntityTree run(World world) {
      return world.takeOut(id);
    }
  }

  /** Gives the first sheep a lamb to carry. */
  record Carry(EntityTree lamb) implements OnLand<Void> {
    @Override
    public Void runIn(Dimension dim) {
      dim.all(SHEEP).iterator().next().set(LAMB, lamb);
      return null;
    }
  }

  record Bear() implements OnLand<EntityTree> {
    @Override
    public EntityTree runIn(Dimension dim) {
      return dim.all(SHEEP).iterator().next().get(LAMB);
    }
  }

  record PutBack(EntityTree lamb) implements Command<Void> {
    @Override
    public Void run(World world) {
      world.putBack(lamb, "land");
      return null;
    }
  }

  /** Removes sleepers in no order, and then fails. */
  record Cull() implements Command<Void> {
    @Override
    public Void run(World world) {
      world.run(new Remove());
      throw new IllegalStateException("a reprieve");
    }
  }

  record Remove() implements OnLand<Void> {
    @Override
    public Void runIn(Dimension dim) {
      some(dim, BLOCK).forEach(Entity::remove);
      return null;
    }
  }

  interface OnLand<R> extends Command.InDimension<R> {
    @Override
    default String dimension() {
      return "land";
    }
  }

  private static void fill(Entity sheep, int number) {
    if (number % 20 == 7) {
      Sales sales =
          new Sales(
              ValueMap.of(Instant.MIN, BigDecimal.valueOf(-number, 2), Instant.MAX, BigDecimal.TEN),
              ValueMap.of(Dye.BLUE, Duration.ofNanos(-number), Dye.RED, Duration.ZERO));
      ValueList<Mark> older = ValueList.of(Dye.BLUE, sales);
      UUID owner = new UUID(number, -1);
      sheep.set(MARK, new Brand("\ud800é", '\0', Double.NaN, owner, Box.PLANE, older));
      sheep.set(SHORN, true);
      sheep.set(WOOL, Float.NaN);
      sheep.set(MOTHER, sheep);
      sheep.get(GENES).add(BigInteger.valueOf(number).pow(9));
      sheep.get(RIVALS).put(Dye.BLUE, sheep);
      sheep.get(RIVALS).put(Dye.RED, null);
    }
  }

  private static void sell(Entity sheep) {
    sheep.get(GENES).add(BigInteger.TEN);
    sheep.teleportTo("land");
  }

  private static List<Entity> some(Dimension dim, int count) {
    return dim.shuffled(SHEEP, dim.random("some")).stream().limit(count).toList();
  }

  private static void script(Dimension dim) {
    switch ((int) dim.tick()) {
      case 11 -> some(dim, 500).forEach(sheep -> sheep.teleportTo("market"));
      case 12 -> some(dim, 500).forEach(sheep -> sheep.changeKind(RAM));
      // These two come to the shepherd, and go to a zone that he will wake.
      case 13 -> some(dim, 500).forEach(sheep -> LAND.moveTo(sheep, 201, 201));
      case 14 -> some(dim, 500).forEach(sheep -> LAND.moveTo(sheep, 900, 100));
      case 15 -> dim.inParallel(SHEEP, (part, herd) -> herd.forEach(ChangingSleepersTest::shear));
      case 16 -> some(dim, 2 * BLOCK).forEach(Entity::remove);
      case 17 -> {
        for (int i = 0; i < 2 * BLOCK; i++) {
          LAND.moveTo(dim.spawn(SHEEP), 900, 900);
        }
      }
      case 18 -> LAND.moveTo(dim.all(SHEPHERD).iterator().next(), 900, 100);
      case 19 -> LAND.moveTo(dim.all(SHEPHERD).iterator().next(), 450, 650);
      default -> {}
    }
  }

  private static void shear(Entity sheep) {
    if (sheep.get(SHORN)) {
      sheep.set(MOTHER, null);
      sheep.get(GENES).add(BigInteger.ONE);
      sheep.get(RIVALS).remove(Dye.BLUE);
    }
  }

  private static String run(Stepper simulation) {
    simulation.step(4);
    simulation.execute(new Carry(simulation.execute(new TakeOut(simulation.execute(new Pick())))));
    simulation.step(2);
    // Until a block has been collected, it is used again and not read back.
    System.gc();
    simulation.execute(new PutBack(simulation.execute(new Bear())));
    simulation.step(2);
    assertThatThrownBy(() -> simulation.execute(new Cull())).hasMessageContaining("reprieve");
    simulation.step(13);
    return simulation.snapshot().stateHash();
  }

  @Test
  void theResultAndTheJournalsChecksumsAreThoseThatMemoryGives() throws IOException {
    String expected;
    try (LocalSimulation plain = LocalSimulation.start(MODEL)) {
      expected = run(plain);
    }
    Path saves = folder.resolve("saves");
    Path crashed = folder.resolve("crashed");
    Settings tight =
        Settings.builder()
            .set("orrery.paging.memory", "32KiB")
            .set("orrery.paging.folder", folder.resolve("swap").toString())
            .saveFolder(saves)
            .build();

    try (Simulation paged = Simulation.start(MODEL, tight)) {
      assertThat(run(paged)).isEqualTo(expected);
      assertThat(folder.resolve("swap")).isDirectory();
      // Its answer comes once the journal has all that went before.
      assertThatThrownBy(() -> paged.execute(new Cull())).hasMessageContaining("reprieve");
      try (Stream<Path> files = Files.walk(saves)) {
        for (Path file : files.filter(each -> !each.toString().contains("lock")).toList()) {
          Files.copy(file, crashed.resolve(saves.relativize(file)));
        }
      }
    }

    Settings roomy =
        Settings.builder().set("orrery.paging.memory", "8GiB").saveFolder(crashed).build();
    try (Simulation replayed = Simulation.start(MODEL, roomy)) {
      assertThat(replayed.snapshot().stateHash()).isEqualTo(expected);
    }
  }
}
