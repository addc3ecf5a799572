package dev.orrery.samples.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.ConfigFactory;
import dev.orrery.LocalSimulation;
import dev.orrery.samples.Caravans;
import dev.orrery.samples.HelloWorld;
import dev.orrery.samples.tutorial.Experiment;
import dev.orrery.samples.tutorial.Rumour;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the manual to the code. */
class ManualTest {
  private static final Path ROOT = Path.of(System.getProperty("project.root"));
  private static final Pattern LINK =
      Pattern.compile("(?m)](\\(|: (?=\\.\\./))(?<file>[\\w./-]*)(#(?<anchor>[\\w-]+))?(\\)|$)");

  private static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<Path> files(String folder, String ending) throws IOException {
    try (Stream<Path> all = Files.walk(ROOT.resolve(folder))) {
      return all.filter(file -> file.toString().endsWith(ending)).toList();
    }
  }

  private static List<String> blocks(Path page, String language) {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(read(page))
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  private static String unindented(String code) {
    return code.lines().map(String::strip).collect(Collectors.joining("\n"));
  }

  @Test
  void readmeHasTheWholeHelloWorldAndItPrintsWhatItSays(@TempDir Path folder) throws Exception {
    String program = blocks(ROOT.resolve("README.md"), "java").get(0);
    Jvm jvm = Jvm.start(folder, List.of(), HelloWorld.class);

    assertThat(read(files("samples/apps/src", "HelloWorld.java").get(0)))
        .isEqualTo("package dev.orrery.samples;\n\n" + program);
    assertThat(program.lines().count()).isLessThanOrEqualTo(30);
    assertThat(jvm.awaitExit()).isZero();
    assertThat(program).contains("// prints: " + jvm.out().strip() + "\n").doesNotContain("pekko");
  }

  @Test
  void tutorialHasWholeProgramsThatPrintWhatItSaysAndTheVersionsOfThisBuild(@TempDir Path folder)
      throws Exception {
    Path page = ROOT.resolve("docs/tutorial.md");
    List<String> printed = new ArrayList<>();
    for (Class<?> main : List.of(Rumour.class, Experiment.class)) {
      Jvm jvm = Jvm.start(folder, List.of("-XX:TieredStopAtLevel=1"), main);
      assertThat(jvm.awaitExit()).isZero();
      printed.add(jvm.out());
    }

    assertThat(blocks(page, "text")).isEqualTo(printed);
    assertThat(Files.readAllLines(folder.resolve("earshot.csv"))).hasSize(41);
    assertThat(files("samples/apps/src", ".java").stream().map(ManualTest::read))
        .containsAll(
            blocks(page, "java").stream()
                .map(code -> "package dev.orrery.samples.tutorial;\n\n" + code)
                .toList());
    assertThat(read(ROOT.resolve("pom.xml")))
        .contains(
            Pattern.compile("<version>\\d+\\..*</version>")
                .matcher(read(page))
                .results()
                .map(MatchResult::group)
                .toList());
  }

  @ParameterizedTest
  @CsvSource({
    "cores.md, RandomWalk",
    "ends.md, Loot",
    "experiments.md, Growth",
    "game.md, Storm",
    "host.md, Chat",
    "inspector.md, Scrape",
    "jobs.md, Primes",
    "migrations.md, Rename",
    "models.md, Pastures",
    "mods.md, Modded",
    "outbox.md, Billing",
    "running.md, Forks",
    "saves.md, Restart",
    "shared-state.md, Shop",
    "spaces.md, Radar",
    "unbounded.md, Voyage",
    "views.md, Lookout",
    "zones.md, Gossip"
  })
  void guideOpensWithAWholeProgramThatPrintsWhatItSays(
      String guide, String program, @TempDir Path folder) throws Exception {
    Path page = ROOT.resolve("docs").resolve(guide);
    String code = blocks(page, "java").get(0);
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    PrintStream out = System.out;
    System.setOut(new PrintStream(printed, true, UTF_8));
    try {
      Class.forName("dev.orrery.samples.manual." + program)
          .getMethod("main", String[].class)
          .invoke(null, (Object) new String[] {folder.toString()});
    } finally {
      System.setOut(out);
    }

    assertThat(code).startsWith("public class " + program + " {");
    assertThat(
            read(
                files("samples/apps/src/main/java/dev/orrery/samples/manual", program + ".java")
                    .get(0)))
        .endsWith(code);
    assertThat(printed.toString(UTF_8)).isEqualToNormalizingNewlines(blocks(page, "text").get(0));
  }

  @ParameterizedTest
  @CsvSource({
    "lua.md, jobs.lua, lua",
    "luanti.md, terrain.lua, lua",
    "scripts.md, ants.lua, lua --ticks 5"
  })
  void guideOpensWithAWholeScriptThatPrintsWhatItSays(String guide, String name, String command) {
    Path page = ROOT.resolve("docs").resolve(guide);
    Path script = ROOT.resolve("samples/scripts").resolve(name);

    assertThat(blocks(page, "lua").get(0)).isEqualTo(read(script));
    assertThat(Result.run(command, script).out().lines())
        .containsExactlyInAnyOrderElementsOf(blocks(page, "text").get(0).lines().toList());
  }

  @Test
  void clusterGuideShowsTheHashOfOneJvm() {
    try (LocalSimulation alone = LocalSimulation.start(Caravans.model())) {
      alone.step(30);

      assertThat(blocks(ROOT.resolve("docs/cluster.md"), "text").get(0))
          .startsWith(alone.snapshot().stateHash() + " on ");
    }
  }

  @Test
  void everyLinkLeadsToAFileAndAHeadingThatExist() throws IOException {
    List<Path> pages = new ArrayList<>(files("docs", ".md"));
    pages.add(ROOT.resolve("README.md"));
    List<String> broken = new ArrayList<>();
    for (Path page : pages) {
      Matcher link = LINK.matcher(read(page));
      while (link.find()) {
        Path target = link.group("file").isEmpty() ? page : page.resolveSibling(link.group("file"));
        String anchor = link.group("anchor");
        if (!Files.exists(target) || (anchor != null && !anchors(target).contains(anchor))) {
          broken.add(page.getFileName() + ": " + link.group());
        }
      }
    }

    assertThat(broken).isEmpty();
  }

  /** The anchors that GitHub gives to a page's headings. */
  private static List<String> anchors(Path page) {
    return read(page)
        .lines()
        .filter(line -> line.startsWith("#"))
        .map(line -> line.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", ""))
        .map(words -> words.strip().replace(' ', '-'))
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "java, samples/apps/src samples/embedded/src",
    "lua, samples/apps/src samples/scripts"
  })
  void codeInTheManualIsCutFromTheSamples(String language, String folders) throws IOException {
    List<Path> sources = new ArrayList<>();
    for (String folder : folders.split(" ", -1)) {
      sources.addAll(files(folder, "." + language));
    }
    String samples =
        sources.stream()
            .map(ManualTest::read)
            .map(ManualTest::unindented)
            .collect(Collectors.joining("\n"));

    List<String> blocks =
        files("docs", ".md").stream()
            .flatMap(page -> blocks(page, language).stream())
            .map(ManualTest::unindented)
            .toList();

    assertThat(blocks).isNotEmpty().filteredOn(block -> !samples.contains(block)).isEmpty();
  }

  @Test
  void manualListsEverySettingAndNoOther() {
    List<String> listed =
        Pattern.compile("(?m)(?<=^\\| `)orrery\\.[a-z.-]+")
            .matcher(read(ROOT.resolve("docs/settings.md")))
            .results()
            .map(MatchResult::group)
            .toList();

    assertThat(ConfigFactory.defaultReference().withOnlyPath("orrery").entrySet())
        .extracting(Map.Entry::getKey)
        .containsExactlyInAnyOrderElementsOf(listed);
  }
}
