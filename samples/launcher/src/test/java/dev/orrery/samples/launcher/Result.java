package dev.orrery.samples.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigSyntax;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;

/** How a command line ended. */
record Result(int status, String out, String err) {
  /** Runs it in this JVM. The words are split at spaces, and what follows them is not. */
  static Result run(String words, Object... more) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    StringWriter err = new StringWriter();
    CommandLine launcher = Launcher.commandLine(new PrintStream(out));
    int status = launcher.setErr(new PrintWriter(err, true)).execute(arguments(words, more));
    launcher.getOut().flush();
    return new Result(status, out.toString(StandardCharsets.UTF_8), err.toString());
  }

  static String[] arguments(String words, Object... more) {
    return Stream.concat(
            Stream.of(words.split(" ")).filter(word -> !word.isEmpty()),
            Stream.of(more).map(String::valueOf))
        .toArray(String[]::new);
  }

  static Config parse(String json) {
    return ConfigFactory.parseString(
        json, ConfigParseOptions.defaults().setSyntax(ConfigSyntax.JSON));
  }

  /** The last line of the output. */
  Config json() {
    assertThat(out).as("the output, beside: %s", err).isNotEmpty();
    List<String> lines = out.lines().toList();
    return parse(lines.get(lines.size() - 1));
  }

  void assertFailed(int expected, String... named) {
    assertThat(err).contains("error: ").contains(named).doesNotContain("\tat ");
    assertThat(status).isEqualTo(expected);
  }
}
