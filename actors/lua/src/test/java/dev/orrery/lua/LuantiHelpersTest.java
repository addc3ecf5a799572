package dev.orrery.lua;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Box;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.Region;
import dev.orrery.testing.Determinism;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Luanti's helpers, in jobs and scripts. The cases for each helper are in luanti_test.lua. */
class LuantiHelpersTest {
  private static final String CASES = "luanti_test.lua";

  @RegisterExtension final Scripts scripts = new Scripts();

  record Terrain(Box box) implements LuaJob<Region> {
    @Override
    public String function() {
      return "terrain";
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"lua51", "luajit"})
  void eachCasePassesInAScriptAndInAJob(String runtime) throws IOException {
    String source;
    try (InputStream in = Objects.requireNonNull(getClass().getResourceAsStream(CASES))) {
      source = new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
    List<String> calls =
        Pattern.compile("(?m)^test\\((\".+\"), function")
            .matcher(source)
            .results()
            .map(
                name ->
                    "print(select(2, pcall(run_case, %1$s))) do_async(run, %1$s, print, 1)\n"
                        .formatted(name.group(1)))
            .toList();
    String script = source + "local function run(name) return run_case(name) end\n";
    AsyncEngine engine = scripts.with("runtime", runtime).engine();
    engine.preload(LuaSource.of(CASES, source));

    assertThat(
            scripts.run(
                engine.script(LuaSource.of(CASES, script + String.join("", calls))).model()))
        .isNotEmpty()
        .isEqualTo(Collections.nCopies(2 * calls.size(), "passed"));
  }

  @Test
  void jobFillsARegion() {
    AsyncEngine engine =
        scripts
            .engine()
            .preload(
                LuaSource.of(
                    "terrain.lua",
                    """
                    local hills = { scale = 4, spread = vector.new(8, 8, 8), seed = 5 }
                    function terrain(job)
                      local box, cells, noise = job.box, {}, ValueNoise(hills)
                      local low = vector.new(box.minX, box.minY, box.minZ)
                      local area = VoxelArea(low, vector.new(box.maxX, box.maxY, box.maxZ))
                      for i, value in ipairs(ValueNoiseMap(hills, area:getExtent()):get_3d_map_flat(low)) do
                        assert(math.abs(value - noise:get_3d(area:position(i))) < 1e-4)
                        cells[i] = value > area:position(i).y and 1 or 0
                      end
                      return { box = box, type = "byte", cells = cells }
                    end
                    """));
    Box box = new Box(-4, -9, 0, 3, 9, 5);
    List<Region> made = Collections.synchronizedList(new ArrayList<>());

    scripts
        .start(
            Model.builder()
                .with(engine::addTo)
                .dimension(
                    "hills",
                    hills -> {
                      hills.onCreate(dim -> dim.startJob(1, new Terrain(box)));
                      hills.onJob(Terrain.class, (dim, job, outcome) -> made.add(outcome.result()));
                    })
                .build())
        .step(3);

    assertThat(made).extracting(Region::box).containsExactly(box);
    assertThat(made.get(0).toBytes()).startsWith(1, 1, 1, 1, 1, 1, 1, 1).endsWith(0, 0, 0, 0);
  }

  @ParameterizedTest
  @CsvSource({"job.memory, ran out of memory", "data-limit, data-limit"})
  void compressionBombFailsItsJobAlone(String limit, String cause) throws IOException {
    ByteArrayOutputStream bomb = new ByteArrayOutputStream();
    try (OutputStream out = new DeflaterOutputStream(bomb)) {
      out.write(new byte[20 << 20]);
    }
    AsyncEngine engine = scripts.with(limit, "8MiB").with("workers", 1).engine();
    engine.function("bomb", arguments -> bomb.toByteArray());
    String script =
        """
        do_async(function() return #core.decompress(bomb()) end, nil, print, 1)
        do_async(function() return core.decompress(core.compress("after")) end, nil, print, 1)
        """;

    assertThat(String.join("\n", scripts.run(engine.script(LuaSource.of("a.lua", script)).model())))
        .startsWith("nil\ta.lua:1: ")
        .contains(cause)
        .endsWith("\nafter");
  }

  @Test
  void limitsStopTheCodeThatDeserializeRuns() {
    assertThat(
            scripts
                .with("job.instructions", 100_000)
                .run("do_async(function() core.deserialize('repeat until nil') end, nil, print)"))
        .singleElement()
        .asString()
        .contains("past its limit of 100000 instructions");
  }

  @Test
  void serializeTakesMoreThanOneFunctionOfLuaCanHold() {
    assertThat(
            scripts.run(
                """
                local list, chain = {}, {}
                for i = 1, 270000 do list[i] = i end
                for i = 1, 5000 do chain = { next = chain, depth = i } end
                local copy = assert(core.deserialize(core.serialize { list, chain }))
                print(#copy[1], copy[1][270000], copy[2].next.depth)
                """))
        .containsExactly("270000\t270000\t4999");
  }

  @Test
  void functionOfAUsersKeepsItsName() {
    AsyncEngine engine = scripts.engine();
    for (String name :
        List.of("core.sha1", "string.pack", "VoxelArea", "ValueNoise.mine", "dump2")) {
      engine.function(name, arguments -> "mine");
    }
    String script =
        """
        local function all()
          return core.sha1() .. string.pack() .. VoxelArea() .. ValueNoise.mine() .. dump2()
        end
        print(all())
        do_async(all, nil, print)
        """;

    assertThat(scripts.run(engine.script(LuaSource.of("a.lua", script)).model()))
        .containsExactly("mine".repeat(5), "mine".repeat(5));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "getmetatable(PcgRandom(1)).__index",
        "getmetatable(PerlinNoise(1, 1, 1, 1))",
        "getmetatable(VoxelArea():getExtent())",
        "getmetatable(core.get_position_from_hash(0))",
        "getmetatable(VoxelArea)"
      })
  void jobLeavesNothingInAClassForTheNext(String table) {
    String job =
        "do_async(function() local t = %s t.n = (t.n or 0) + 1 return t.n end, nil, print, 1)\n";

    assertThat(scripts.with("workers", 1).run(job.formatted(table).repeat(2)))
        .containsExactly("1", "1");
  }

  @Test
  void objectsKeepTheirMethodsAndStateInJobsStorageAndSaves() {
    String script =
        """
        local early, late = PcgRandom(1)
        local function draw(given) return given.random:next() + given.noise:get_2d(given.area.MinEdge) end
        orrery.declare { jobs = { draw = draw } }
        orrery.on_job("draw", function(sum) storage.from_job = assert(sum) end)
        orrery.on_tick(function(tick)
          late = late or { random = PcgRandom(2), noise = ValueNoise(1, 2, 0.5, 9), area = VoxelArea() }
          storage.random = storage.random or PcgRandom(3)
          storage.sum = early:next() + draw(late) + storage.random:next() + late.area:index(tick, 1, 1)
          dim.start_job("draw", late, 2)
        end)
        """;

    Determinism.of(scripts.model(script)).assertSurvivesRestores(5, () -> scripts.model(script));
    try (LocalSimulation simulation = LocalSimulation.start(scripts.model(script), 1)) {
      simulation.step(4);
      assertThat(simulation.snapshot().isExact()).isTrue();
    }
  }
}
