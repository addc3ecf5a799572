package dev.orrery.samples.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigSyntax;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Stream;

/** How a command line ended. */
record Result(int status, String out, String err) {
  /** Runs it in this JVM. The words are split at spaces, and what follows them is not. */
  static Result run(String words, Object... more) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Launcher.commandLine()
            .setOut(new PrintWriter(out, true))
            .setErr(new PrintWriter(err, true))
            .execute(arguments(words, more));
    return new Result(status, out.toString(), err.toString());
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
