package dev.orrery.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Box;
import dev.orrery.IntLayer;
import dev.orrery.Kind;
import dev.orrery.Layer;
import dev.orrery.Model;
import dev.orrery.space.ContinuousSpace;
import dev.orrery.space.Space;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What the routes make of spaces and parameters. */
class SpacesTest {
  private static final int POINT_BYTES = 20;

  private static Watched world;

  @BeforeAll
  static void start() {
    world = new Watched(Pasture.MODEL);
    world.simulation.step(1);
  }

  @AfterAll
  static void stop() {
    world.close();
  }

  /** The first member of that name. */
  private static ByteBuffer bytes(String json, String member) {
    String base64 = json.replaceFirst(".*?'" + member + "':'([^']*)'.*", "$1");
    return ByteBuffer.wrap(Base64.getDecoder().decode(base64)).order(ByteOrder.LITTLE_ENDIAN);
  }

  @Test
  void gridIsFramedByItsSizeInTheDimensionWithoutTheUnplaced() {
    String scene = world.json("/view/scene?dimension=field");

    assertThat(scene)
        .contains("'x':'board.x','y':'board.y','frame':{'width':3.0,'height':1.0,'grid':true")
        .contains("'kind':'red','number':1,'count':2");
    assertThat(bytes(scene, "points").remaining()).isEqualTo(POINT_BYTES);
  }

  @Test
  void spaceIsPreferredToAFieldNamedXAndIsSeenFromAbove() {
    String scene = world.json("/view/scene?dimension=air");

    assertThat(scene).contains("'x':'sky.x','y':'sky.y','frame':{'width':30.0,'height':20.0");
    assertThat(bytes(scene, "points").remaining()).isEqualTo(20 * POINT_BYTES);
    assertThat(world.json("/view/scene?dimension=air&y=sky.z")).contains("'height':10.0");
    assertThat(world.json("/view/scene?dimension=air&x=x")).contains("'frame':null");
  }

  @Test
  void layerIsCutToTheSpaceEvenOnceItsMembersHaveDied() {
    assertThat(world.json("/view/scene?dimension=heath")).contains("'width':2.0", "'kinds':[]");

    String raster = world.json("/view/layer?dimension=heath&layer=mud&x=board.x&y=board.y");
    float[] cells = new float[4];
    bytes(raster, "cells").asFloatBuffer().get(cells);
    assertThat(raster).contains("'minX':0,'minY':0,'step':1,'width':2,'height':2");
    assertThat(cells).containsExactly(0, 4, 0, 0);
  }

  @Test
  void spaceWithAnOriginIsFramedThereWithItsLayerAndZones() {
    ContinuousSpace land = Space.continuous("land", 40, 20).startingAt(-30, -10);
    IntLayer soil = Layer.ofBytes("soil", Box.at(-50, -50, 100, 100));
    Kind mole = Kind.of("mole", land);
    Model model =
        Model.builder()
            .kinds(mole)
            .dimension(
                "farm",
                d ->
                    d.layers(soil)
                        .zones(land, 10, 1)
                        .onTick(dim -> {})
                        .onCreate(dim -> land.moveTo(dim.spawn(mole), -29, -8)))
            .build();
    try (Watched farm = new Watched(model)) {
      farm.simulation.step(1);
      String scene = farm.json("/view/scene?dimension=farm");
      ByteBuffer point = bytes(scene, "points");

      assertThat(scene).contains("'width':40.0,'height':20.0", "'minX':-30.0,'minY':-10.0");
      assertThat(new float[] {point.getFloat(8), point.getFloat(12)}).containsExactly(1, 2);
      assertThat(farm.json("/view/layer?dimension=farm&layer=soil&x=land.x&y=land.y"))
          .contains("'minX':-30,'minY':-10,'step':1,'width':40,'height':20");
      assertThat(farm.json("/view/zones?dimension=farm"))
          .contains("'minX':-30.0,'minY':-10.0,'width':40.0", "'columns':4");
    }
  }

  @Test
  void positionsEdgesSizesAndParametersAreShownAsFields() {
    assertThat(world.json("/api/entities?dimension=field"))
        .contains("'friends.edges':[['0:2',0.5]],'board.x':1", "'board.x':-1");
    assertThat(world.json("/api/entity?id=1:1")).contains("'sky.x':'NaN'");
    assertThat(world.json("/api/dimension?name=field")).contains("'board.width':3");
    assertThat(world.json("/api/world")).contains("'parameter.herd':3");
  }
}
