package dev.orrery.persistence.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.orrery.Box;
import dev.orrery.DimensionView;
import dev.orrery.Entity;
import dev.orrery.Grid;
import dev.orrery.Layer;
import dev.orrery.Query;
import dev.orrery.Snapshot;
import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.Saves;
import dev.orrery.persistence.format.Run.Frame;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The export of the rich world, as one who parses its lines meets it. */
class ExportTest {
  private static final Map<String, String> ODD_NOTE =
      Map.of("@type", "Note", "text", RichWorld.ODD);

  @TempDir static Path folder;
  private static RichWorld world;
  private static Snapshot snapshot;
  private static String text;
  private static List<Map<String, Object>> lines;

  @BeforeAll
  static void export() {
    world = new RichWorld(folder);
    snapshot = world.snapshots.get(2L);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    // This encoder throws for a lone surrogate.
    Saves.in(folder).export(2, new OutputStreamWriter(bytes, StandardCharsets.UTF_8.newEncoder()));
    text = bytes.toString(StandardCharsets.UTF_8);
    lines = Stream.of(text.split("\\R")).map(Json::parse).toList();
  }

  @Test
  void firstLineDescribesTheSave() {
    assertThat(text).startsWith("{\"type\":\"save\",").endsWith("}\n");
    assertThat(lines.get(0))
        .contains(
            entry("number", 2L),
            entry("tick", snapshot.tick()),
            entry("seed", Long.MIN_VALUE + 1),
            entry("entities", snapshot.count(Query.EVERYTHING)));
  }

  @Test
  void entitiesComeInOrderWithTheirMountsRidersAndReferences() {
    List<List<Object>> expected = new ArrayList<>();
    for (DimensionView dimension : snapshot.dimensions()) {
      for (Entity entity : dimension.all(Query.EVERYTHING)) {
        Census.Member shown = Shown.member(entity);
        expected.add(
            Arrays.asList(
                dimension.name(),
                shown.kind(),
                shown.id(),
                shown.mount(),
                shown.riders(),
                shown.fields().get("friend"),
                shown.fields().get("text")));
      }
    }

    assertThat(
            all("entity")
                .map(
                    line ->
                        Arrays.asList(
                            line.get("dimension"),
                            line.get("kind"),
                            line.get("id"),
                            line.get("mount"),
                            line.get("riders"),
                            Json.object(line.get("fields")).get("friend"),
                            Json.object(line.get("fields")).get("text")))
                .toList())
        .isEqualTo(expected);
  }

  @Test
  void everyTypeOfFieldHasItsForm() {
    List<Map<String, Object>> heroes = all("entity").limit(2).toList();

    assertThat(heroes.get(0).get("fields"))
        .isEqualTo(
            Json.parse(
                """
                {"flag":true, "id":5, "link":9223372036854775807, "real":"-Infinity",
                 "precise":"NaN", "text":ODD,
                 "sundry":{"@type":"Sundry", "tiny":-128, "small":-300, "letter":"\\ud800",
                   "whole":-7, "big":-9223372036854775808, "real":0.1, "precise":-0.0, "flag":true,
                   "uuid":"00000000-0000-0001-ffff-fffffffffffe", "colour":"BLUE",
                   "notes":[TWICE, TWICE], "entity":"0:1", "timer":"0:1",
                   "refusal":{"@type":"orrery.Refusal", "destination":"away", "cause":"MISSING",
                     "reason":"gone"},
                   "prices":[["ale", "1E+30"], ["tea", "-300.50"]],
                   "since":"1969-12-31T23:59:59.000000005Z", "lasts":"PT-1M-30.5S"},
                 "region":{"@type":"orrery.Region", "type":"short", "cells":[1, -2, 3, 400],
                   "box":{"@type":"orrery.Box", "minX":-1, "minY":4, "minZ":0,
                     "maxX":0, "maxY":5, "maxZ":0}},
                 "bits":{"@bytes":"Af8D"}, "friend":null,
                 "notes":[TWICE, {"@type":"Note", "text":""}, TWICE],
                 "friends":["0:40003", null, "0:1"], "paint":[["BLUE", 2], ["RED", 1]],
                 "roles":[[ODD, "0:40003"], ["late", null]]}
                """
                    .replace("TWICE", "{\"@type\":\"Note\", \"text\":\"twice\"}")
                    .replace("ODD", escaped(RichWorld.ODD))));
    assertThat(Json.object(heroes.get(1).get("fields")))
        .containsEntry("notes", List.of())
        .containsEntry("friends", List.of())
        .containsEntry("paint", List.of())
        .containsEntry("roles", List.of());
  }

  @Test
  void textIsEscapedOnlyWhereALineNeedsIt() {
    assertThat(text.contains("\\n\\r\\t\\u0000\\u0085\\u2028\\u2029 é 🪐 \\udc00\\ud800")).isTrue();
  }

  @Test
  void dimensionsHaveTheirVariablesAndQuarantine() {
    assertThat(pick("dimension", "name", "ordinal", "dimensionType", "quarantine"))
        .containsExactly(
            row("home", 0L, "land", null),
            row("away", 1L, "land", null),
            row("broken", 2L, "land", snapshot.dimension("broken").quarantineReason().get()));
    Entity friend = snapshot.dimension("home").variables().get(RichWorld.FRIEND);
    assertThat(pick("dimension", "variables").get(0))
        .containsExactly(Map.of("id", 0L, "friend", friend.id().toString(), "text", RichWorld.ODD));
  }

  @Test
  void sharedStateStoragesAndHostStateAreThere() {
    assertThat(Json.object(pick("shared", "values").get(0).get(0)))
        .hasSameSizeAs(RichWorld.SHARED)
        .containsEntry("link", Long.MIN_VALUE);
    assertThat(pick("objective", "name")).containsExactly(row("gold"), row("unused"));
    assertThat(pick("score", "objective", "holder", "score"))
        .containsExactlyInAnyOrder(row("gold", "ann", 1L), row("gold", "bob", Long.MAX_VALUE - 1));
    assertThat(pick("team", "name")).containsExactlyInAnyOrder(row("reds"), row("empty"));
    assertThat(pick("teamMember", "team", "holder")).containsExactly(row("reds", "ann"));
    assertThat(pick("storage", "dimension", "name")).hasSize(6).contains(row("away", "diary"));
    assertThat(pick("entry", "dimension", "storage", "key", "value"))
        .contains(row("home", "diary", "monday", ODD_NOTE), row(null, "deeds", "mill", "ann"));
    assertThat(entries("books")).isEqualTo(Shown.storage(snapshot.storage(RichWorld.BOOKS)));
    assertThat(pick("hostState", "name", "value")).containsExactly(row("host", ODD_NOTE));
  }

  @Test
  void allThatWaitsIsThere() {
    assertThat(pick("timer", "dimension", "owner", "dueTick", "value"))
        .hasSize(3 + world.scheduled.size() + 1)
        .contains(
            row("home", null, 40L, note("dawn")),
            row("home", world.hero.toString(), 50L, note("wake")),
            row("home", "0:40003", 4L, note("never")));
    assertThat(pick("job", "dimension", "id", "dueTick", "value"))
        .containsExactly(row("home", "0:2", 30L, Map.of("@type", "Errand", "where", "mill")));
    assertThat(pick("intent", "dimension", "traveller", "destination"))
        .containsExactly(row("away", world.traveller.toString(), "home"));
    assertThat(pick("message", "dimension", "value"))
        .hasSize(3)
        .endsWith(row("away", note("hello")));
    assertThat(pick("command", "from", "awaited", "command"))
        .containsExactly(row(0L, true, Map.of("@type", "orrery.AddTeam", "name", "later")));
  }

  @Test
  void treeHoldsTheLinesOfItsEntitiesAndTimers() {
    Map<String, Object> tree = Json.object(entries("offline").get("sleeper"));
    Entity root = snapshot.storage(RichWorld.OFFLINE).get("sleeper").root();
    String pet = root.riders().get(0).id().toString();

    assertThat(tree).containsEntry("root", world.sleeper.toString());
    assertThat(pick("treeOut", "hash")).containsExactly(row(tree.get("hash")));
    assertThat(((List<?>) tree.get("lines")).stream().map(Json::object))
        .map(line -> row(line.get("type"), line.get("riders"), line.get("owner")))
        .containsExactly(
            row("entity", List.of(pet), null),
            row("entity", List.of(), null),
            row("timer", null, pet));
  }

  @Test
  void layerPagesHoldTheCellsOfTheirBoxes() {
    DimensionView home = snapshot.dimension("home");
    for (Layer layer : RichWorld.LAYERS) {
      Grid grid = Shown.grid(home, layer);
      List<Box> boxes = new ArrayList<>();
      for (List<Object> page : pick("layerPage", "layer", "box", "cells")) {
        if (page.get(0).equals(layer.name())) {
          int[] ends =
              Json.object(page.get(1)).values().stream()
                  .skip(1)
                  .mapToInt(end -> ((Long) end).intValue())
                  .toArray();
          Box box = new Box(ends[0], ends[1], ends[2], ends[3], ends[4], ends[5]);
          boxes.add(box);
          assertThat(
                  ((List<?>) page.get(2))
                      .stream().mapToDouble(cell -> Double.parseDouble(cell.toString())).toArray())
              .isEqualTo(grid.read(box).toDoubles());
        }
      }
      assertThat(boxes).isNotEmpty().containsExactlyInAnyOrderElementsOf(grid.patches());
    }
    assertThat(pick("layer", "dimension", "name", "cellType", "blank"))
        .contains(row("home", "shorts", "short", -1L), row("away", "doubles", "double", "NaN"));
  }

  @Test
  void pageListsEveryTypeOfLineWithItsMembers() throws IOException {
    Path page = Path.of(System.getProperty("project.root"), "docs", "save-format.md");

    assertThat(Files.readString(page))
        .contains(
            lines.stream()
                .map(
                    line ->
                        line.keySet().stream()
                            .skip(1)
                            .collect(
                                Collectors.joining(", ", "| `" + line.get("type") + "` | `", "`")))
                .collect(Collectors.toSet()));
  }

  @Test
  void damageToAnyFrameNamesItsFile(@TempDir Path other) throws IOException {
    new RichWorld(other);
    for (Frame frame : new SecondReader(other, 2).walkAll().frames) {
      Path pack = other.resolve(frame.file());
      byte[] whole = Files.readAllBytes(pack);
      byte[] damaged = whole.clone();
      damaged[(int) (frame.offset() + frame.bytes() / 2)] ^= 1;
      Files.write(pack, damaged);

      assertThatThrownBy(() -> Saves.in(other).export(2, Writer.nullWriter()))
          .isInstanceOfSatisfying(
              SaveException.class, e -> assertThat(e.file()).contains(frame.file()));
      Files.write(pack, whole);
    }
  }

  @Test
  void writerThatFailsIsNotTakenForDamage() throws IOException {
    Writer closed = Writer.nullWriter();
    closed.close();
    Writer throwing =
        new StringWriter() {
          @Override
          public void write(String text) {
            throw new IllegalStateException("no room");
          }
        };

    for (Writer writer : List.of(closed, new PrintWriter(closed), throwing)) {
      assertThatThrownBy(() -> Saves.in(folder).export(2, writer))
          .isInstanceOf(UncheckedIOException.class);
    }
  }

  private static Stream<Map<String, Object>> all(String type) {
    return lines.stream().filter(line -> line.get("type").equals(type));
  }

  private static List<List<Object>> pick(String type, String... members) {
    return all(type).map(line -> Stream.of(members).map(line::get).toList()).toList();
  }

  private static Map<Object, Object> entries(String storage) {
    return all("entry")
        .filter(line -> line.get("storage").equals(storage))
        .collect(Collectors.toMap(line -> line.get("key"), line -> line.get("value")));
  }

  private static List<Object> row(Object... cells) {
    return Arrays.asList(cells);
  }

  private static Map<String, String> note(String text) {
    return Map.of("@type", "Note", "text", text);
  }

  private static String escaped(String text) {
    return text.chars().mapToObj("\\u%04x"::formatted).collect(Collectors.joining("", "\"", "\""));
  }
}
