package dev.orrery.lua;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Field;
import dev.orrery.Query;
import dev.orrery.runtime.Simulation;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScriptSpacesTest {
  private static final String SETTING =
      """
      orrery.declare {
        kinds = { ant = {
          name = "",
          grid = orrery.space { type = "grid", width = 10, height = 10, wrapping = true },
          sky = orrery.space { type = "continuous", width = 10, height = 10, depth = 10,
            origin_x = -1, origin_y = -1, origin_z = -1 },
          web = orrery.space { type = "network", directed = true },
        }, rock = {} },
        commands = { move = function(id) world.move_to(id, "grid", 4, 5) return world.get(id, "grid.y") end },
      }
      local function names(list)
        for i, ant in ipairs(list) do list[i] = ant.name end
        return "[" .. table.concat(list) .. "]"
      end
      orrery.on_outcome("move", function(y) print(y) end)
      orrery.on_create(function()
        local a, b, c = dim.spawn("ant", {name = "a"}), dim.spawn("ant", {name = "b"}), dim.spawn("ant", {name = "c"})
        %s
      end)
      """;

  @RegisterExtension final Scripts scripts = new Scripts();

  private List<String> run(String code) {
    scripts.start(SETTING.formatted(code)).step();
    return scripts.printed().stream().map(line -> line.replace('\t', ' ')).toList();
  }

  @Test
  void scriptMovesAndSearchesOnAGrid() {
    assertThat(
            run(
                """
                dim.move_to(a, "grid", 0, 0) dim.move_to(b, "grid", 1, 1) dim.move_by(b, "grid", -2, 0)
                print(dim.position(c, "grid"), dim.position(b, "grid"))
                print(names(dim.within(a, "grid", 1)), names(dim.within({x = 0, y = 0}, "grid", 0, "ant")))
                print(dim.distance(a, "grid", b))
                dim.unplace(b, "grid")
                print(names(dim.within(a, "grid", 5)))
                dim.submit("move", c:id())
                """))
        .containsExactly("nil 9 1", "[b] [a]", "1", "[]", "5");
  }

  @Test
  void scriptMovesAndSearchesInAContinuousSpace() {
    assertThat(
            run(
                """
                dim.move_to(a, "sky", 0, 0, 0) dim.move_to(b, "sky", 3, 0, 4) dim.move_to(c, "sky", -1, 0, 0)
                dim.move_by(c, "sky", 2.5, 0, 0)
                print(dim.distance(a, "sky", b), dim.position(c, "sky"))
                print(names(dim.within(a, "sky", 2)), names(dim.nearest(vector.new(3, 0, 3), "sky", 2)))
                print(names(dim.nearest(a, "sky", 5)))
                """))
        .containsExactly("5 1.5 0 0", "[c] [bc]", "[cb]");
  }

  @Test
  void scriptLinksAndSearchesInANetwork() {
    assertThat(
            run(
                """
                dim.connect(a, "web", c, 2.5) dim.connect(a, "web", b) dim.connect(b, "web", c)
                print(names(dim.neighbours(a, "web")), names(dim.leading_to(c, "web")))
                print(dim.weight(a, "web", c), dim.weight(c, "web", a))
                print(dim.disconnect(a, "web", c), dim.disconnect(a, "web", c))
                """))
        .containsExactly("[cb] [ab]", "2.5 nil", "true false");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a['grid.x'] = 1 | such as move_to",
        "dim.move_by(a, 'grid', 1, 0) | give it one with move_to",
        "dim.move_to(a, 'grid', 0.5, 0) | whole numbers",
        "dim.move_to(a, 'web', 0, 0) | is a network",
        "dim.connect(a, 'sky', b) | is no network",
        "dim.move_to(a, 'sea', 0, 0) | no space \"sea\"",
        "dim.move_to('grid', a, 0, 0) | an entity is expected",
        "dim.within({1, 2}, 'grid', 1) | a point such as",
        "dim.move_to(dim.spawn('rock'), 'grid', 0, 0) | is not in"
      })
  void mistakeIsNamedInLuasTerms(String code, String message) {
    assertThat(run("print(pcall(function() " + code + " end))").get(0))
        .contains("test.lua:18: ", message)
        .doesNotContain("moveTo");
  }

  @Test
  void misspeltKeyOfASpaceIsRefused() {
    assertThatThrownBy(
            () ->
                scripts.model(
                    "orrery.declare { kinds = { a = { s = orrery.space { type = 'network', direct ="
                        + " true } } } }"))
        .hasMessageContaining("space \"s\" has no use for \"direct\"");
  }

  @Test
  void sampleFirefliesFindEachOther() {
    Path file = Path.of(System.getProperty("project.root"), "samples/scripts/fireflies.lua");
    Simulation world = scripts.start(scripts.engine().script(LuaSource.file(file)).model());
    world.step(20);

    assertThat(world.snapshot().dimension("world").all(Query.EVERYTHING))
        .filteredOn(fly -> fly.get(Field.ofDouble("friends")) > 0)
        .hasSizeGreaterThan(40);
  }
}
