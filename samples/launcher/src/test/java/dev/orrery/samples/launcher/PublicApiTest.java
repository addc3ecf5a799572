package dev.orrery.samples.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.LocalSimulation;
import dev.orrery.internal.value.SavedNames;
import dev.orrery.lua.AsyncEngine;
import dev.orrery.lua.LuaSource;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

/**
 * Holds all that programs rely on to a record, to which {@code -Dapi.record} adds, and from which
 * nothing goes.
 */
class PublicApiTest {
  private static final Path ROOT = Path.of(System.getProperty("project.root"));
  private static final Path RECORD = ROOT.resolve("config/public-api.txt");

  private static final Pattern WORD_IN_CODE = Pattern.compile("`([a-zA-Z_]+)`");

  /** It names every function that a script, a job and a command can reach. */
  private static final String LUA =
      """
      local function members(scope)
        local names = {}
        for name, value in pairs(scope) do
          for member in pairs(type(value) == "table" and name ~= "_G" and value or {}) do
            names[#names + 1] = name .. "." .. member
          end
          names[#names + 1] = name
        end
        return names
      end
      -- A job or command is asked for each name, since it has no list of its own.
      local function among(candidates)
        local names = {}
        for _, name in ipairs(candidates) do
          local value = _G
          for part in name:gmatch("[^.]+") do value = value and value[part] end
          if value ~= nil then names[#names + 1] = name end
        end
        for member in pairs(world or {}) do names[#names + 1] = "world." .. member end
        return names
      end
      local function show(where, names)
        for _, name in ipairs(names) do print("lua " .. where .. " " .. name) end
      end
      local function show_methods(where, object, candidates)
        for name in candidates:gmatch("%S+") do
          if type(object[name]) == "function" then show(where, { name }) end
        end
      end
      orrery.declare { kinds = { ant = {} }, jobs = { list = among }, commands = { list = among } }
      orrery.on_job("list", function(names) show("job", assert(names)) end)
      orrery.on_outcome("list", function(names) show("command", assert(names)) end)
      orrery.on_create(function()
        local names = members(_G)
        show("script", names)
        dim.start_job("list", names, 1)
        dim.submit("list", names)
        show_methods("entity", dim.spawn("ant"), [[id kind is_alive remove change_kind teleport
          attach detach mount riders set_timer]])
        show_methods("handle", do_async(among, {}, function() end), "cancel")
        show_methods("PcgRandom", PcgRandom(1), "next rand_normal_dist get_state set_state")
        show_methods("ValueNoise", ValueNoise(1, 1, 1, 1), "get_2d get_3d get2d get3d")
        show_methods("ValueNoiseMap", ValueNoiseMap({ spread = { x = 9, y = 9 } }, { x = 1, y = 1 }),
          [[get_2d_map get_3d_map get_2d_map_flat get_3d_map_flat calc_2d_map calc_3d_map
          get_map_slice get2dMap get3dMap get2dMap_flat get3dMap_flat calc2dMap calc3dMap
          getMapSlice]])
      end)
      """;

  @Test
  void nothingThatWasOfferedIsGoneAndAllThatIsNewIsRecorded() throws IOException {
    SortedSet<String> offered = new TreeSet<>();
    Stream.of(
            JavaApi.lines(),
            lua(),
            flagsOf(Launcher.commandLine(System.out)),
            // Other tests hold these tables to the code.
            rows("settings.md", "setting", "orrery\\.[a-z.-]+"),
            rows("inspector.md", "route", "(GET|POST) [^`]+", "takes", "gives"),
            rows("inspector.md", "metric", "orrery_\\w+", "has the label"),
            rows("outbox.md", "metric", "orrery_\\w+", "has the label"),
            rows("cluster.md", "metric", "orrery_\\w+", "has the label"))
        .forEach(lines -> lines.forEach(offered::add));
    SortedSet<String> recorded = new TreeSet<>(Files.readAllLines(RECORD));
    if (System.getProperty("api.record") != null && recorded.addAll(offered)) {
      Files.write(RECORD, recorded);
    }

    assertThat(recorded)
        .as("what a release has offered, and is now gone or changed")
        .filteredOn(line -> !offered.contains(line))
        .isEmpty();
    assertThat(offered)
        .as("what is new; once it is meant to stay for good, run this test with -Dapi.record")
        .filteredOn(line -> !recorded.contains(line))
        .isEmpty();
    assertThat(offered)
        .as("internal types in the API")
        .noneMatch(line -> line.contains(".internal."));
  }

  @Test
  void noRecordOrEnumIsSavedUnderANameThatAUserCanHave() {
    assertThat(JavaApi.types().filter(type -> type.isRecord() || type.isEnum()).map(SavedNames::of))
        .isNotEmpty()
        .allMatch(name -> name.startsWith("orrery."));
  }

  private static Stream<String> lua() {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    try (LocalSimulation world =
        LocalSimulation.start(
            new AsyncEngine().printTo(printed).script(LuaSource.of("list.lua", LUA)).model())) {
      world.step();
    }
    return printed.toString(StandardCharsets.UTF_8).lines();
  }

  private static Stream<String> flagsOf(CommandLine command) {
    return Stream.concat(
        command.getCommandSpec().options().stream()
            .filter(option -> !option.hidden())
            .flatMap(option -> Stream.of(option.names()))
            .map(flag -> command.getCommandSpec().qualifiedName() + " " + flag),
        command.getSubcommands().values().stream().flatMap(PublicApiTest::flagsOf));
  }

  /**
   * The name in each row's first cell, and the words in code of the next cells, each with its verb.
   */
  private static Stream<String> rows(String page, String sort, String name, String... verbs)
      throws IOException {
    List<String> lines = new ArrayList<>();
    Matcher row =
        Pattern.compile("(?m)^\\| `(?<name>" + name + ").*")
            .matcher(Files.readString(ROOT.resolve("docs").resolve(page)));
    while (row.find()) {
      String subject = sort + " " + row.group("name");
      lines.add(subject);
      String[] cells = row.group().split("\\|", -1);
      for (int index = 0; index < verbs.length; index++) {
        Matcher word = WORD_IN_CODE.matcher(cells[index + 2]);
        while (word.find()) {
          lines.add(subject + " " + verbs[index] + " " + word.group(1));
        }
      }
    }
    return lines.stream();
  }
}
