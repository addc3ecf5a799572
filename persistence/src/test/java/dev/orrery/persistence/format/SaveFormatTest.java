package dev.orrery.persistence.format;

import static dev.orrery.persistence.format.RichWorld.BOOKS;
import static dev.orrery.persistence.format.RichWorld.DEEDS;
import static dev.orrery.persistence.format.RichWorld.DIARY;
import static dev.orrery.persistence.format.RichWorld.OFFLINE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.orrery.Box;
import dev.orrery.DimensionView;
import dev.orrery.Entity;
import dev.orrery.Layer;
import dev.orrery.Query;
import dev.orrery.Snapshot;
import dev.orrery.persistence.format.Census.Member;
import dev.orrery.persistence.format.RichWorld.Note;
import dev.orrery.persistence.format.Run.Constant;
import dev.orrery.persistence.format.Run.Frame;
import dev.orrery.persistence.format.Run.Rec;
import dev.orrery.persistence.format.Run.Shape;
import dev.orrery.persistence.format.SecondReader.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A reader that knows only docs/save-format.md finds in a save what its snapshot shows. */
class SaveFormatTest {
  @TempDir static Path folder;
  private static RichWorld world;
  private SecondReader reader;

  @BeforeAll
  static void save() {
    world = new RichWorld(folder);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void manifestDescribesTheSnapshotAndExactlyThePacksInUse(long number) throws IOException {
    Snapshot snapshot = open(number);

    assertThat(reader.manifest)
        .contains(
            entry("number", number),
            entry("tick", snapshot.tick()),
            entry("seed", snapshot.seed()),
            entry("modelVersion", 1L),
            entry("dimensions", 3L),
            entry("entities", snapshot.count(Query.EVERYTHING)),
            entry("journal", false));
    assertThat(Instant.parse((String) reader.manifest.get("time"))).isBefore(Instant.now());
    Map<String, Long> used = new HashMap<>();
    reader.walkAll().frames.forEach(frame -> used.merge(frame.file(), frame.bytes(), Long::sum));
    Map<String, Object> files = new HashMap<>();
    for (String file : used.keySet()) {
      files.put(file, Map.of("bytes", Files.size(folder.resolve(file)), "used", used.get(file)));
    }
    assertThat(reader.manifest).containsEntry("files", files);
  }

  @Test
  void secondSaveSharesPagesWithTheFirst() {
    assertThat(new SecondReader(folder, 2).walkAll().frames.stream().map(Frame::file))
        .contains("save-000001-001.lz4", "save-000002-001.lz4");
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void dimensionsHoldTheirEntitiesVariablesAndStorages(long number) {
    Snapshot snapshot = open(number);

    assertThat(reader.<List<Rec>>section("dimensions"))
        .map(it -> it.get("name") + " " + it.get("ordinal") + " " + it.get("type"))
        .containsExactly("home 0 land", "away 1 land", "broken 2 land");
    for (DimensionView shown : snapshot.dimensions()) {
      Rec contents = contents(shown.name());
      Rec population = contents.get("population");
      Census census = new Census(reader, population);
      assertThat(census.members())
          .isEqualTo(shown.all(Query.EVERYTHING).stream().map(Shown::member).toList());
      assertThat(census.strayLinks(population.get("firstFreeLink"))).isZero();
      assertThat(census.fields(reader.table(contents.get("variables")), 0))
          .isEqualTo(Shown.fields(shown.variables(), RichWorld.VARIABLES));
      assertThat(tables(contents.get("storages"), "value"))
          .isEqualTo(Map.of("diary", Shown.storage(shown.storage(DIARY))));
      assertThat(dimension(shown.name()).<String>get("quarantine"))
          .isEqualTo(shown.quarantineReason().orElse(null));
    }
    assertThat(snapshot.dimension("broken").quarantineReason()).isPresent();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void sharedSectionHoldsValuesStoragesScoresAndTeams(long number) {
    Snapshot snapshot = open(number);
    Rec shared = reader.section("shared");
    Rec contents = shared.get("contents");

    Census census = new Census(reader, contents.get("population"));
    assertThat(census.fields(reader.table(contents.get("variables")), 0))
        .isEqualTo(Shown.fields(snapshot.shared(), RichWorld.SHARED));
    assertThat(tables(contents.get("storages"), "value"))
        .containsOnlyKeys("books", "deeds", "offline")
        .containsEntry("books", Shown.storage(snapshot.storage(BOOKS)))
        .containsEntry("deeds", Shown.storage(snapshot.storage(DEEDS)));
    Map<String, Map<Object, Object>> scores = new HashMap<>();
    for (String name : snapshot.objectives()) {
      scores.put(name, new HashMap<>());
      snapshot.scores(name).top(10).forEach(it -> scores.get(name).put(it.holder(), it.score()));
    }
    assertThat(tables(shared.get("objectives"), "number")).isEqualTo(scores);
    assertThat(reader.table(shared.get("teams")).column("key"))
        .containsExactlyInAnyOrderElementsOf(snapshot.teams().names());
    assertThat(reader.table(shared.get("teamByHolder")).byKey("value"))
        .isEqualTo(Map.of("ann", snapshot.teams().teamOf("ann").orElseThrow()));
    assertThat(shared.number("nextOrdinal")).isEqualTo(3);
    assertThat(reader.<List<Rec>>section("host"))
        .containsExactly(rec("HostState", "name", "host", "value", note(RichWorld.ODD)));
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void layersHoldEveryCellThatIsNotBlank(long number) {
    DimensionView shown = open(number).dimension("home");
    List<Rec> layers = contents("home").get("layers");

    assertThat(layers).hasSameSizeAs(RichWorld.LAYERS);
    for (Layer layer : RichWorld.LAYERS) {
      Rec saved = named(layers, layer.name());
      assertThat(saved.get("type") + "s").isEqualTo(layer.name());
      assertThat(saved.<Rec>get("bounds")).isEqualTo(Shown.value(layer.bounds()));
      Map<List<Integer>, Double> cells = new HashMap<>();
      for (Box patch : Shown.grid(shown, layer).patches()) {
        double[] values = Shown.grid(shown, layer).read(patch).toDoubles();
        collect(patch, Arrays.stream(values).boxed().toList(), layer, saved.get("blank"), cells);
      }
      assertThat(cellsOf(saved, layer)).isNotEmpty().isEqualTo(cells);
    }
  }

  @Test
  void treeHoldsItsOwnPopulation() {
    Entity root = open(2).storage(OFFLINE).get("sleeper").root();
    Rec shared = reader.section("shared");
    Rec tree =
        (Rec)
            tables(shared.<Rec>get("contents").get("storages"), "value")
                .get("offline")
                .get("sleeper");

    List<Member> members = new Census(reader, tree.get("population")).members();
    assertThat(members)
        .containsExactlyInAnyOrder(Shown.member(root), Shown.member(root.riders().get(0)));
    assertThat(tree.number("root")).isEqualTo(root.id().value());
    assertThat(reader.table(shared.get("treesOut")).column("key"))
        .containsExactly(Long.toHexString(tree.number("hash")));
    assertThat(timers(tree.get("population")))
        .singleElement()
        .satisfies(
            it -> assertThat(it.number("dueTick") - tree.number("takenInTick")).isEqualTo(9));
  }

  @Test
  void timersHaveTheirOwnersAndCommands() {
    open(1);
    Rec population = contents("home").get("population");
    Census census = new Census(reader, population);

    assertThat(timers(population))
        .map(
            it ->
                Arrays.<Object>asList(
                    it.get("dueTick"), it.get("value"), census.linked(it.get("owner"))))
        .containsExactly(
            Arrays.asList(40L, note("dawn"), null),
            Arrays.asList(50L, note("wake"), world.hero.toString()));
    assertThat(timers(population).get(1).number("id")).isEqualTo(world.heroTimer.value());
    List<Rec> scheduled =
        timers(reader.<Rec>section("shared").<Rec>get("contents").get("population")).stream()
            .map(timer -> timer.<Rec>get("value"))
            .toList();
    assertThat(scheduled)
        .hasSize(world.scheduled.size() + 1)
        .startsWith(
            scheduled(rec("orrery.SetShared", "field", "id", "stored", 3), 0),
            scheduled(rec("orrery.Store", "storage", "books", "key", "key", "stored", "value"), 0),
            scheduled(rec("orrery.Store", "storage", "books", "key", "key", "stored", null), 0))
        .endsWith(scheduled(rec("Nest", "inner", rec("orrery.AddTeam", "name", "greens")), 7));
  }

  @Test
  void namedJobsAreThereAndAnonymousOnesAreCounted() {
    open(2);
    Rec home = contents("home");

    assertThat(reader.table(home.get("jobs")).column("job"))
        .containsExactly(
            rec(
                "orrery.NamedJob",
                "id",
                2L,
                "dueTick",
                30L,
                "value",
                rec("Errand", "where", "mill")));
    assertThat(home.number("jobsStarted")).isEqualTo(2);
    assertThat(home.number("jobsLeftOut")).isEqualTo(1);
  }

  @Test
  void waitingMessagesOutcomesCommandsAndTripsAreThere() {
    open(2);

    assertThat(dimension("away").records("inbox")).containsExactly(note("hello"));
    List<Rec> outcomes =
        dimension("home").records("inbox").stream().map(it -> it.<Rec>get("outcome")).toList();
    assertThat(outcomes)
        .map(it -> Arrays.<Object>asList(it.get("status"), it.get("answer")))
        .containsExactly(
            Arrays.asList(new Constant("orrery.Status", "DONE"), 1L),
            Arrays.asList(new Constant("orrery.Status", "FAILED"), null));
    Rec command = rec("orrery.AddTeam", "name", "later");
    assertThat(reader.<Rec>section("world").records("orders"))
        .containsExactly(rec("orrery.Order", "from", 0, "command", command, "awaited", true));
    Rec away = contents("away").get("population");
    Table intents = reader.table(away.get("intents"));
    assertThat(intents.column("traveller"))
        .map(new Census(reader, away)::referred)
        .containsExactly(world.traveller.toString());
    assertThat(intents.column("destination")).containsExactly("home");
  }

  @Test
  void pageNamesEveryRecordOfOrrerysWithItsParts() throws IOException {
    Path path = Path.of(System.getProperty("project.root"), "docs", "save-format.md");
    String page = Files.readString(path).replaceAll("\\s+", " ").replace("`orrery.", "`");
    Set<String> users = Set.of("Sundry", "Note", "Nest", "Errand");

    assertThat(new SecondReader(folder, 2).walkAll().shapes)
        .filteredOn(shape -> !users.contains(shape.name()))
        .hasSizeGreaterThan(35)
        .map(Shape::toString)
        .filteredOn(
            shape ->
                !Pattern.compile("[`\\[]" + Pattern.quote(shape.replace("orrery.", "")))
                    .matcher(page)
                    .find())
        .isEmpty();
  }

  private Snapshot open(long number) {
    reader = new SecondReader(folder, number);
    return world.snapshots.get(number);
  }

  private Rec dimension(String name) {
    return reader.valueIn(named(reader.section("dimensions"), name).get("index"));
  }

  private Rec contents(String dimension) {
    return dimension(dimension).get("contents");
  }

  private Map<String, Map<Object, Object>> tables(List<Rec> tables, String column) {
    return tables.stream()
        .map(reader::table)
        .collect(Collectors.toMap(Table::name, table -> table.byKey(column)));
  }

  private List<Rec> timers(Rec population) {
    return reader.table(population.get("timers")).column("timer").stream()
        .map(Rec.class::cast)
        .sorted(
            Comparator.comparingLong((Rec timer) -> timer.number("dueTick"))
                .thenComparingLong(timer -> timer.number("order")))
        .toList();
  }

  private Map<List<Integer>, Double> cellsOf(Rec saved, Layer layer) {
    List<Integer> bits = saved.get("pageBits");
    Map<List<Integer>, Double> cells = new HashMap<>();
    for (Rec page : saved.records("pages")) {
      Box box =
          Box.at(
              page.get("x"),
              page.get("y"),
              page.get("z"),
              1 << bits.get(0),
              1 << bits.get(1),
              1 << bits.get(2));
      int count = (int) (box.width() * box.height() * box.depth());
      List<Object> values = reader.cells(page.get("cells"), saved.get("type"), count);
      collect(box, values, layer, saved.get("blank"), cells);
    }
    return cells;
  }

  private static void collect(
      Box box, List<?> values, Layer layer, Double blank, Map<List<Integer>, Double> into) {
    for (int i = 0; i < values.size(); i++) {
      int x = box.minX() + (int) (i % box.width());
      int y = box.minY() + (int) (i / box.width() % box.height());
      int z = box.minZ() + (int) (i / box.width() / box.height());
      Double value = ((Number) values.get(i)).doubleValue();
      if (layer.bounds().contains(x, y, z) && !value.equals(blank)) {
        into.put(List.of(x, y, z), value);
      }
    }
  }

  private static Rec named(List<Rec> records, String name) {
    return records.stream().filter(it -> name.equals(it.get("name"))).findFirst().orElseThrow();
  }

  private static Rec note(String text) {
    return (Rec) Shown.value(new Note(text));
  }

  private static Rec scheduled(Rec command, long periodTicks) {
    return rec("orrery.Scheduled", "command", command, "periodTicks", periodTicks);
  }

  private static Rec rec(String name, Object... namesAndValues) {
    Map<String, Object> parts = new HashMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      parts.put((String) namesAndValues[i], namesAndValues[i + 1]);
    }
    return new Rec(name, parts);
  }
}
