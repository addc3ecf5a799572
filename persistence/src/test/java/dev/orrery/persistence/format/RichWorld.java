package dev.orrery.persistence.format;

import dev.orrery.BooleanField;
import dev.orrery.Box;
import dev.orrery.Command;
import dev.orrery.Commands;
import dev.orrery.Dimension;
import dev.orrery.DimensionBuilder;
import dev.orrery.DoubleField;
import dev.orrery.DoubleLayer;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.EntityTree;
import dev.orrery.FailurePolicy;
import dev.orrery.Field;
import dev.orrery.FloatField;
import dev.orrery.IntField;
import dev.orrery.IntLayer;
import dev.orrery.Job;
import dev.orrery.JobContext;
import dev.orrery.Kind;
import dev.orrery.Layer;
import dev.orrery.ListField;
import dev.orrery.LocalSimulation;
import dev.orrery.LocalWorld;
import dev.orrery.LongField;
import dev.orrery.MapField;
import dev.orrery.Model;
import dev.orrery.RefField;
import dev.orrery.Refusal;
import dev.orrery.Region;
import dev.orrery.Residents;
import dev.orrery.Snapshot;
import dev.orrery.Storage;
import dev.orrery.TimerId;
import dev.orrery.ValueField;
import dev.orrery.ValueList;
import dev.orrery.ValueMap;
import dev.orrery.ValueType;
import dev.orrery.World;
import dev.orrery.persistence.Saves;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;

/** A world with some of everything that a save can hold, saved once whole and once in part. */
final class RichWorld {
  static final String ODD = "a \"b\"\\\n\r\t\0\u0085\u2028\u2029 é 🪐 \uDC00\uD800";
  static final String HUGE = noise(1_500_000);
  static final int GRAINS = 40_000;

  enum Colour {
    RED,
    BLUE
  }

  record Sundry(
      byte tiny,
      short small,
      char letter,
      int whole,
      long big,
      float real,
      double precise,
      boolean flag,
      UUID uuid,
      Colour colour,
      ValueList<Note> notes,
      EntityId entity,
      TimerId timer,
      Refusal refusal,
      ValueMap<String, BigDecimal> prices,
      Instant since,
      Duration lasts) {}

  record Note(String text) {}

  record Explode() {}

  record Errand(String where) implements Job<Void> {
    @Override
    public Void run(JobContext context) {
      return null;
    }
  }

  record Nest(Command<?> inner) implements Command<Void> {
    @Override
    public Void run(World world) {
      world.run(inner);
      return null;
    }
  }

  static final BooleanField FLAG = Field.ofBoolean("flag");
  static final IntField COUNT = Field.ofInt("id");
  static final LongField BIG = Field.ofLong("link");
  static final FloatField REAL = Field.ofFloat("real");
  static final DoubleField PRECISE = Field.ofDouble("precise");
  static final ValueField<String> TEXT = Field.ofValue("text", String.class);
  static final ValueField<Sundry> SUNDRY = Field.ofValue("sundry", Sundry.class);
  static final ValueField<Region> REGION = Field.ofValue("region", Region.class);
  static final ValueField<BitSet> BITS =
      Field.ofValue(
          "bits",
          ValueType.coded(BitSet.class, byte[].class, BitSet::toByteArray, BitSet::valueOf));
  static final RefField FRIEND = Field.ofRef("friend");
  static final ListField<Note> NOTES = Field.ofList("notes", Note.class);
  static final ListField<Entity> FRIENDS = Field.ofRefList("friends");
  static final MapField<Colour, Integer> PAINT = Field.ofMap("paint", Colour.class, Integer.class);
  static final MapField<String, Entity> ROLES = Field.ofRefMap("roles", String.class);
  static final List<Field> VARIABLES = List.of(COUNT, FRIEND, TEXT);
  static final List<Field> SHARED = List.of(FLAG, COUNT, BIG, REAL, PRECISE, TEXT, NOTES);
  static final Kind HERO =
      Kind.of(
          "hero", FLAG, COUNT, BIG, REAL, PRECISE, TEXT, SUNDRY, REGION, BITS, FRIEND, NOTES,
          FRIENDS, PAINT, ROLES);
  static final Kind GRAIN = Kind.of("grain", COUNT, TEXT, FRIEND);
  static final Kind PEBBLE = Kind.of("pebble");
  static final Storage<Note> DIARY = Storage.of("diary", Note.class);
  static final Storage<String> BOOKS = Storage.of("books", String.class);
  static final Storage<String> DEEDS = Storage.of("deeds", String.class);
  static final Storage<EntityTree> OFFLINE = Storage.of("offline", EntityTree.class);
  static final IntLayer BYTES = Layer.ofBytes("bytes", Box.at(-3, -2, 300, 7));
  static final IntLayer SHORTS = Layer.ofShorts("shorts", Box.SPACE).withBlank(-1);
  static final IntLayer INTS = Layer.ofInts("ints", Box.PLANE);
  static final DoubleLayer FLOATS = Layer.ofFloats("floats", Box.sized(5, 6, 7));
  static final DoubleLayer DOUBLES = Layer.ofDoubles("doubles", Box.PLANE).withBlank(Double.NaN);
  static final List<Layer> LAYERS = List.of(BYTES, SHORTS, INTS, FLOATS, DOUBLES);
  static final Model MODEL =
      Model.builder()
          .kinds(HERO, GRAIN, PEBBLE)
          .shared(SHARED.toArray(Field[]::new))
          .objectives("gold", "unused")
          .commands(Nest.class)
          .onEntityTimer(Note.class, (dim, entity, note) -> {})
          .hostState("host", ValueType.of(Note.class), () -> new Note(ODD), note -> {})
          .dimensionType("land", RichWorld::land)
          .dimension("home", "land")
          .dimension("away", "land")
          .dimension("broken", "land")
          .sharedStorage(BOOKS)
          .sharedStorage(OFFLINE)
          .sharedStorage(DEEDS, "home")
          .build();

  /** What each save was made from, by its number. */
  final Map<Long, Snapshot> snapshots = new TreeMap<>();

  final List<Command<?>> scheduled = new ArrayList<>();
  EntityId hero;
  EntityId traveller;
  EntityId sleeper;
  TimerId heroTimer;

  RichWorld(Path folder) {
    try (Saves saves = Saves.in(folder);
        var simulation =
            LocalSimulation.start(MODEL, Long.MIN_VALUE + 1, FailurePolicy.QUARANTINE)) {
      simulation.executeLocal(world -> world.in("home", this::populate));
      simulation.executeLocal(world -> world.in("home", RichWorld::paint));
      simulation.executeLocal(this::share);
      simulation.executeLocal(
          world -> {
            world.send("broken", new Explode());
            return null;
          });
      simulation.step();
      save(saves, simulation.snapshot());
      simulation.executeLocal(world -> world.in("home", this::change));
      simulation.execute(Commands.teleport(traveller, "away"));
      save(saves, simulation.snapshot());
    }
  }

  private void save(Saves saves, Snapshot snapshot) {
    snapshots.put(saves.write(snapshot).number(), snapshot);
  }

  private static void land(DimensionBuilder land) {
    land.variables(VARIABLES.toArray(Field[]::new))
        .storages(DIARY)
        .layers(LAYERS.toArray(Layer[]::new))
        .onMessage(Note.class, (dim, note) -> {})
        .onMessage(Explode.class, (dim, bomb) -> dim.scores("no such objective"))
        .onTimer(Note.class, (dim, note) -> {})
        .onJob(Errand.class, (dim, errand, outcome) -> {})
        .onOutcome((dim, command, outcome) -> {})
        .onArrival((dim, arrival) -> arrival.teleportTo("home"))
        .onTick(
            dim -> {
              if (dim.name().equals("home")) {
                dim.send("away", new Note("hello"));
                dim.submit(Commands.addScore("gold", "ann", 1));
                dim.submit(Commands.removeTeam("no such team"));
              }
            });
  }

  private Void populate(Dimension dim) {
    Entity first = dim.spawn(HERO);
    hero = first.id();
    heroTimer = first.setTimer(50, new Note("wake"));
    dim.setTimer(40, new Note("dawn"));
    dim.startJob(60, context -> 0, (later, outcome) -> {});
    dim.startJob(30, new Errand("mill"));
    for (int i = 0; i < GRAINS; i++) {
      Entity grain = dim.spawn(GRAIN);
      grain.set(COUNT, i * 31);
      grain.set(TEXT, i % 5 == 0 ? null : "grain " + i % 100);
      grain.set(FRIEND, i % 2 == 0 ? first : grain);
    }
    Entity doomed = dim.spawn(PEBBLE);
    Entity rider = dim.spawn(PEBBLE);
    dim.spawn(PEBBLE).attachTo(first);
    rider.attachTo(first);
    dim.spawn(HERO).attachTo(first);
    dim.spawn(PEBBLE).attachTo(rider);
    first.set(FRIEND, doomed);
    first.get(FRIENDS).addAll(List.of(rider, doomed, first));
    first.get(ROLES).put(ODD, rider);
    first.get(ROLES).put("late", doomed);
    doomed.remove();
    // This takes over the link of the removed one, whose references must stay dead.
    dim.variables().set(FRIEND, dim.spawn(PEBBLE));
    dim.variables().set(TEXT, ODD);
    dim.storage(DIARY).put("monday", new Note(ODD));
    dim.storage(DEEDS).put("mill", "ann");
    traveller = dim.spawn(PEBBLE).id();
    Entity asleep = dim.spawn(GRAIN);
    Entity pet = dim.spawn(GRAIN);
    pet.attachTo(asleep);
    pet.set(FRIEND, first);
    pet.setTimer(9, new Note("feed"));
    asleep.set(FRIEND, pet);
    sleeper = asleep.id();
    return equip(first);
  }

  private Void equip(Entity entity) {
    Note shared = new Note("twice");
    entity.set(FLAG, true);
    entity.set(COUNT, Integer.MIN_VALUE);
    entity.set(BIG, Long.MAX_VALUE);
    entity.set(REAL, Float.NEGATIVE_INFINITY);
    entity.set(PRECISE, Double.NaN);
    entity.set(TEXT, ODD);
    entity.set(
        SUNDRY,
        new Sundry(
            (byte) -128,
            (short) -300,
            '\uD800',
            -7,
            Long.MIN_VALUE,
            0.1f,
            -0.0,
            true,
            new UUID(1, -2),
            Colour.BLUE,
            ValueList.of(shared, shared),
            hero,
            heroTimer,
            new Refusal("away", Refusal.Cause.MISSING, "gone"),
            ValueMap.of("tea", new BigDecimal("-300.50"), "ale", new BigDecimal("1E+30")),
            Instant.ofEpochSecond(-1, 5),
            Duration.ofMillis(-90_500)));
    entity.set(REGION, Region.of(Box.at(-1, 4, 2, 2), new short[] {1, -2, 3, 400}));
    entity.set(BITS, BitSet.valueOf(new byte[] {1, -1, 3}));
    entity.get(NOTES).addAll(List.of(shared, new Note(""), shared));
    entity.get(PAINT).put(Colour.BLUE, 2);
    entity.get(PAINT).put(Colour.RED, 1);
    return null;
  }

  private static Void paint(Dimension dim) {
    for (int i = 0; i < 300; i++) {
      dim.layer(BYTES).set(i - 3, i % 7 - 2, i % 256 - 128);
      dim.layer(SHORTS).set(i % 40 - 20, i % 3, -(i % 5), i * 100);
      dim.layer(FLOATS).set(i % 5, i % 6, i % 7, i / 8.0);
      dim.layer(DOUBLES).set(i % 70, -(i % 9), i == 299 ? Double.POSITIVE_INFINITY : i / 3.0);
    }
    dim.layer(INTS).set(Integer.MAX_VALUE, Integer.MIN_VALUE, 123_456_789);
    return null;
  }

  private Void share(LocalWorld world) {
    world.shared().set(BIG, Long.MIN_VALUE);
    world.shared().get(NOTES).add(new Note("for all"));
    world.storage(BOOKS).put("huge", HUGE);
    for (int i = 0; i < 20_000; i++) {
      world.storage(BOOKS).put("book " + i, "title " + i);
    }
    world.scores("gold").set("bob", Long.MAX_VALUE - 1);
    world.addTeam("reds");
    world.addTeam("empty");
    world.joinTeam("reds", "ann");
    EntityTree tree = world.takeOut(sleeper);
    world.storage(OFFLINE).put("sleeper", tree);
    scheduled.addAll(
        List.of(
            Commands.set(COUNT, 3),
            Commands.put(BOOKS, "key", "value"),
            Commands.remove(BOOKS, "key"),
            Commands.addObjective("new"),
            Commands.removeObjective("new"),
            Commands.addScore("gold", "ann", 2),
            Commands.setScore("gold", "ann", 3),
            Commands.resetScore("gold", "ann"),
            Commands.addTeam("blues"),
            Commands.removeTeam("blues"),
            Commands.joinTeam("reds", "bob"),
            Commands.leaveTeam("bob"),
            Commands.addDimension("new", "land"),
            Commands.removeDimension("new", Residents.none()),
            Commands.removeDimension("new", Residents.discard()),
            Commands.removeDimension("new", Residents.moveTo("home")),
            Commands.endQuarantine("broken"),
            Commands.teleport(hero, "away"),
            Commands.takeOut(hero),
            Commands.putBack(tree, "home")));
    scheduled.forEach(command -> world.setTimer(100, command));
    world.setRepeatingTimer(200, 7, new Nest(Commands.addTeam("greens")));
    return null;
  }

  private Void change(Dimension dim) {
    Entity first = dim.find(hero).orElseThrow();
    first.set(COUNT, 5);
    for (int i = 0; i < 2; i++) {
      first.riders().get(i).setTimer(3, new Note("never"));
    }
    first.riders().get(0).remove();
    dim.layer(BYTES).set(0, 0, 99);
    dim.submit(Commands.addTeam("later"));
    return null;
  }

  private static String noise(int length) {
    StringBuilder text = new StringBuilder();
    new Random(1).ints(length, 'a', 'z').forEach(text::appendCodePoint);
    return text.toString();
  }
}
