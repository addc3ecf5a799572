package dev.orrery.inspector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.orrery.Box;
import dev.orrery.DoubleLayer;
import dev.orrery.Kind;
import dev.orrery.Layer;
import dev.orrery.Model;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.space.ContinuousSpace;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Space;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What the routes and the metrics make of zones, and of unbounded grids. */
class ZoneMapTest {
  private static final String OF_STEPPE = "{dimension='" + Steppe.NAME + "'}";
  private static final int ASLEEP = 1;
  private static final int ON_DISK = 2;
  private static final int AWAKE = 3;

  private static ByteBuffer bytes(String json, String member) {
    String base64 = json.replaceFirst(".*?'" + member + "':'([^']*)'.*", "$1");
    return ByteBuffer.wrap(Base64.getDecoder().decode(base64)).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static long number(String json, String member) {
    return Long.parseLong(json.replaceFirst(".*?'" + member + "':(-?\\d+).*", "$1"));
  }

  private static int[] placesOf(int value, ByteBuffer bytes) {
    return IntStream.range(0, bytes.limit()).filter(at -> bytes.get(at) == value).toArray();
  }

  private static String zonesAfterATick(Model model) {
    try (Watched world = new Watched(model)) {
      world.simulation.step(1);
      return world.json("/view/zones?dimension=a");
    }
  }

  @Test
  void slowZoneOfAContinuousSpaceHasTheMostTimeSummedOverItsHooks() {
    ContinuousSpace sky = Space.continuous("sky", 1, 0.5);
    Kind bird = Kind.of("bird", sky);
    Model model =
        Model.builder()
            .kinds(bird)
            .dimension(
                "a",
                d ->
                    d.zones(sky, 0.25, 0.01)
                        .onCreate(dim -> sky.moveTo(dim.spawn(bird), 0.6, 0.3))
                        .onTick(dim -> dim.all(bird).forEach(each -> Watched.work(100)))
                        .onTick(dim -> dim.all(bird).forEach(each -> Watched.work(100))))
            .build();
    String zones = zonesAfterATick(model);

    assertThat(zones)
        .contains("'awake':8,'asleep':0,'onDisk':0", "'zoneWidth':0.25", "'columns':4,'rows':2");
    float[] millis = new float[8];
    bytes(zones, "millis").asFloatBuffer().get(millis);
    assertThat(IntStream.range(0, 8).filter(at -> millis[at] >= 200)).containsExactly(6);
  }

  @Test
  void zonesOfALargeWrappingGridAreMergedAndWakeAcrossItsEdges() {
    GridSpace torus = Space.grid("torus", 4000, 4000).wrapping();
    Kind keeper = Kind.of("keeper", torus);
    Model model =
        Model.builder()
            .kinds(keeper)
            .dimension(
                "a",
                d ->
                    d.zones(torus, 10, 1)
                        .keepers(keeper, 5)
                        .onCreate(dim -> torus.moveTo(dim.spawn(keeper), 0, 0))
                        .onTick(dim -> {}))
            .build();
    String zones = zonesAfterATick(model);

    assertThat(zones).contains("'awake':4,'asleep':159996", "'step':4,'columns':100,'rows':100");
    assertThat(placesOf(AWAKE, bytes(zones, "states"))).containsExactly(0, 99, 9900, 9999);
  }

  @Test
  void unboundedGridWithNoGeneratorHasTheZonesThatHoldAnything() {
    Kind stone = Kind.of("stone", Steppe.LAND);
    Model model =
        Model.builder()
            .kinds(Steppe.SCOUT, stone)
            .dimension(
                "a",
                d ->
                    d.zones(Steppe.LAND, 10, 1)
                        .keepers(Steppe.SCOUT, 0)
                        .onCreate(
                            dim -> {
                              Steppe.LAND.moveTo(dim.spawn(Steppe.SCOUT), -536_870_911, 0);
                              for (int i = 0; i < 100_000; i++) {
                                Steppe.LAND.moveTo(dim.spawn(stone), i * 5000, i * -5000);
                              }
                              dim.spawn(stone);
                            })
                        .onTick(dim -> {}))
            .build();
    try (Watched world = new Watched(model)) {
      world.simulation.step(1);
      String zones = world.json("/view/zones?dimension=a");

      assertThat(zones).contains("'awake':1,'asleep':100000,'onDisk':0").hasSizeLessThan(120_000);
      assertThat(placesOf(AWAKE, bytes(zones, "states"))).hasSize(1);
      // No float has this value.
      assertThat(bytes(world.json("/view/scene?dimension=a"), "points").getInt(Long.BYTES))
          .isEqualTo(-536_870_911);
    }
  }

  @Test
  void pageOnDiskMarksEachZoneOverItWithinTheSpace() {
    GridSpace field = Space.grid("field", 1000, 1000);
    DoubleLayer soil = Layer.ofDoubles("soil", Box.at(-512, -512, 2048, 2048));
    Kind keeper = Kind.of("keeper", field);
    Model model =
        Model.builder()
            .kinds(keeper)
            .dimension(
                "a",
                d ->
                    d.layers(soil)
                        .zones(field, 8, 1)
                        .keepers(keeper, 0)
                        .onCreate(
                            dim -> {
                              for (int page = 0; page < 1024; page++) {
                                dim.layer(soil).set(page % 32 * 64 - 512, page / 32 * 64 - 512, 1);
                              }
                            })
                        .onTick(dim -> {}))
            .build();
    try (Watched world = new Watched(model, Steppe.shortOfMemory())) {
      world.simulation.step(1);
      String zones = world.json("/view/zones?dimension=a");

      // A page is under 64 zones, and at most 64 pages are in memory.
      assertThat(number(zones, "onDisk")).isBetween(125L * 125 - 64 * 64, 125L * 125);
      assertThat(placesOf(ON_DISK, bytes(zones, "states"))).hasSize((int) number(zones, "onDisk"));
    }
  }

  @Test
  void mapGaugesAndLayerAgreeOnWhatIsOnDisk() {
    try (Watched world = new Watched(Steppe.model(), Steppe.shortOfMemory())) {
      world.simulation.step(100);
      String zones = world.json("/view/zones" + Steppe.QUERY);
      long total = 1 + number(zones, "asleep") + number(zones, "onDisk");
      ByteBuffer states = bytes(zones, "states");

      assertThat(zones).contains("'awake':1,", "'minX':-6464.0,'minY':-128.0", "'rows':3");
      assertThat(placesOf(AWAKE, states)).containsExactly((int) number(zones, "columns") + 1);
      assertThat(states.get(0)).isEqualTo((byte) ASLEEP);
      assertThat(number(zones, "onDisk")).isGreaterThanOrEqualTo(total - 64);

      // Pages may go on leaving memory between the requests, but none may come back.
      String raster = world.json("/view/layer" + Steppe.QUERY + "&layer=grass&x=land.x&y=land.y");
      long pagesOnDisk = placesOf(1, bytes(raster, "onDisk")).length / 4;
      assertThat(raster).contains("'minX':-6464,'minY':-128,'step':32");
      assertThat(pagesOnDisk).isBetween(number(zones, "onDisk"), total - 9);
      world.simulation.step(1);
      await()
          .untilAsserted(
              () -> {
                Map<String, Double> series = world.scrape();
                double stored = series.get("orrery_dimension_layer_disk_bytes" + OF_STEPPE);
                assertThat(stored).isGreaterThanOrEqualTo((double) pagesOnDisk * Steppe.PAGE_BYTES);
                assertThat(series)
                    .containsEntry("orrery_dimension_awake_zones" + OF_STEPPE, 1.0)
                    .containsEntry("orrery_dimension_awake_zones{dimension='home'}", 0.0)
                    .containsEntry(
                        "orrery_dimension_layer_memory_bytes" + OF_STEPPE,
                        (total + 3) * Steppe.PAGE_BYTES - stored);
              });
    }
  }

  @Test
  void unboundedGridIsFramedWithoutTheUnplaced() {
    try (Watched world = new Watched(Steppe.model())) {
      assertThat(world.json("/view/zones" + Steppe.QUERY)).contains("'columns':0");
      world.simulation.step(2);
      String scene = world.json("/view/scene" + Steppe.QUERY);
      ByteBuffer points = bytes(scene, "points");

      assertThat(scene)
          .contains("'hasZones':true", "'x':'land.x'", "'unbounded':true", "'count':2");
      assertThat(points.remaining()).isEqualTo(20);
      assertThat(new int[] {points.getInt(8), points.getInt(12)}).containsExactly(-123, -5);
      assertThat(world.get("/view/zones?dimension=home").body()).contains("has no zones");
      assertThat(world.get("/view/zones?dimension=none").statusCode()).isEqualTo(404);
    }
  }

  @Test
  void watchingChangesNoResult() {
    try (Watched world = new Watched(Steppe.model(), Steppe.shortOfMemory());
        Simulation alone = Simulation.start(Steppe.model(), Settings.builder().build())) {
      for (int i = 0; i < 5; i++) {
        world.simulation.step(10);
        world.body("/view/zones" + Steppe.QUERY);
        world.body("/view/layer" + Steppe.QUERY + "&layer=grass&x=land.x&y=land.y");
      }
      alone.step(50);

      assertThat(world.simulation.snapshot().stateHash()).isEqualTo(alone.snapshot().stateHash());
    }
  }

  @Test
  void nodeOfAClusterSendsItsMapButNoPagedLayer() {
    Model.Builder model = Model.builder().kinds(Steppe.SCOUT).dimension("first", d -> {});
    model.dimension(
        "second",
        d ->
            d.layers(Steppe.GRASS)
                .zones(Steppe.LAND, 10, 1)
                .keepers(Steppe.SCOUT, 10)
                .onCreate(dim -> Steppe.LAND.moveTo(dim.spawn(Steppe.SCOUT), -5, -5))
                .onTick(dim -> Watched.work(1)));
    try (TwoNodes nodes = new TwoNodes(model.build())) {
      nodes.other.step(3);
      String zones = nodes.home.json("/view/zones?dimension=second");

      assertThat(zones).contains("'node':'<b>away</b>'", "'awake':9", "'minX':-20.0");
      assertThat(number(zones, "nanos")).isGreaterThan(8_000_000);
      assertThat(nodes.home.json("/view/scene?dimension=second")).contains("'layers':[]");
      assertThat(nodes.home.get("/view/layer?dimension=second&layer=grass").statusCode())
          .isEqualTo(409);
      await()
          .untilAsserted(
              () ->
                  assertThat(nodes.home.scrape())
                      .containsEntry("orrery_dimension_awake_zones{dimension='second'}", 9.0));
    }
  }
}
