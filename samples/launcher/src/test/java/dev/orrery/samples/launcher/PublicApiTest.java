package dev.orrery.samples.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.LocalSimulation;
import dev.orrery.lua.AsyncEngine;
import dev.orrery.lua.LuaSource;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SortedSet;
import java.util.TreeSet;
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

  /** It names every function that a script, a job and a command can reach. */
  private static final String LUA =
      """
      local function list()
        local names = {}
        for name, value in pairs(_G) do
          for member in pairs(type(value) == "table" and name ~= "_G" and value or {}) do
            names[#names + 1] = name .. "." .. member
          end
          names[#names + 1] = name
        end
        return names
      end
      orrery.declare { jobs = { list = list }, commands = { list = list } }
      local function show(where, names)
        for _, name in ipairs(names) do print("lua " .. where .. " " .. name) end
      end
      orrery.on_job("list", function(names) show("job", names) end)
      orrery.on_outcome("list", function(names) show("command", names) end)
      orrery.on_create(function()
        show("script", list())
        dim.start_job("list", nil, 1)
        dim.submit("list")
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
            firstCells("settings.md", "setting", "orrery\\.[a-z.-]+"),
            firstCells("inspector.md", "route", "(GET|POST) [^`]+"),
            firstCells("inspector.md", "metric", "orrery_\\w+"),
            firstCells("cluster.md", "metric", "orrery_\\w+"))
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

  private static Stream<String> firstCells(String page, String sort, String name)
      throws IOException {
    return Pattern.compile("(?m)(?<=^\\| `)" + name)
        .matcher(Files.readString(ROOT.resolve("docs").resolve(page)))
        .results()
        .map(cell -> sort + " " + cell.group());
  }
}
