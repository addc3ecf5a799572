package dev.orrery.lua;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Box;
import dev.orrery.IntLayer;
import dev.orrery.Kind;
import dev.orrery.Layer;
import dev.orrery.Model;
import dev.orrery.WorldView;
import dev.orrery.runtime.Simulation;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Space;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ModTerrainTest {
  private static final GridSpace LAND = Space.unboundedGrid("land");
  private static final IntLayer HEIGHT = Layer.ofBytes("height", Box.PLANE);
  private static final IntLayer ORE = Layer.ofBytes("ore", Box.PLANE);
  private static final Kind WALKER = Kind.of("walker", LAND);
  private static final String FLAT =
      "orrery.declare { generate = function(z) dim.set_cell('height', z.minX, z.minY, %s) end }";

  @RegisterExtension final Scripts scripts = new Scripts();
  @TempDir Path home;

  /** One walker goes east by a zone in each tick. */
  private static Model model(LuaMods mods) {
    return Model.builder()
        .kinds(WALKER)
        .dimension(
            "land",
            d -> {
              d.layers(HEIGHT, ORE)
                  .zones(LAND, 16, 1)
                  .keepers(WALKER, 16)
                  .onGenerate(mods::generate);
              d.onCreate(dim -> LAND.moveTo(dim.spawn(WALKER), 0, 0));
              d.oncePerTick(dim -> dim.all(WALKER).forEach(walker -> LAND.moveBy(walker, 16, 0)));
              d.onTick(dim -> {});
              mods.attachTo(d);
            })
        .build();
  }

  private static int heightAt(Simulation world, int x) {
    return world.snapshot().dimension("land").layer(HEIGHT).get(x, 0);
  }

  @Test
  void sampleModsBuildOnEachOtherAlikeOnAnyNumberOfThreads() {
    Path sample = Path.of(System.getProperty("project.root"), "samples/scripts/mods");
    List<String> hashes = new ArrayList<>();
    for (int threads : new int[] {1, 4}) {
      scripts.settings().threads(threads);
      Simulation world = scripts.start(model(scripts.engine().mods(sample)));
      world.step(5);
      hashes.add(world.read(WorldView::stateHash));
      assertThat(world.snapshot().dimension("land").layer(ORE).count(Box.at(0, 0, 80, 16), 1))
          .isPositive();
    }
    assertThat(hashes.get(0)).isEqualTo(hashes.get(1));
  }

  @Test
  void reloadsAndAGeneratorThatTimesOutAreReplayed() throws IOException {
    ModFolder folder = new ModFolder(home.resolve("mods")).mod("a", FLAT.formatted(1));
    folder.mod(
        "b",
        """
        orrery.declare { generate = function(z)
          local n = 0
          while z.minX == 160 do
            n = n + 1
            dim.set_cell("ore", 160 + n % 16, z.minY + n % 13, n % 127)
          end
        end }
        """);
    scripts.with("script.timeout", "500ms").settings().saveFolder(home.resolve("saves"));
    LuaMods mods = scripts.engine().mods(folder.path()).switchOffOnFailure();
    Simulation world = scripts.start(model(mods));
    world.step(3);
    folder.mod("a", FLAT.formatted(2));
    world.execute(mods.reload("a"));
    world.step(10);

    assertThat(List.of(heightAt(world, 32), heightAt(world, 192))).containsExactly(1, 2);
    assertThat(mods.switchedOff(world.snapshot()).get("b")).contains("timed out");
    scripts
        .settings()
        .saveFolder(Scripts.crashCopy(world, home.resolve("saves"), home.resolve("copy")));
    folder.mod("a", FLAT.formatted(3));
    Simulation again =
        scripts.start(model(scripts.engine().mods(folder.path()).switchOffOnFailure()));
    world.step(3);
    again.step(3);
    assertThat(again.snapshot().stateHash()).isEqualTo(world.snapshot().stateHash());
  }
}
