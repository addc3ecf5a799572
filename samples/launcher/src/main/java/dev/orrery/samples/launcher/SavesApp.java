package dev.orrery.samples.launcher;

import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.SaveInfo;
import dev.orrery.persistence.Saves;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Reads a save folder. It takes no lock and writes nothing, so a simulation may be using it. */
@Command(
    name = "saves",
    description = "Looks into a save folder, with no need of its model.",
    synopsisSubcommandLabel = "(list | verify | export) DIR")
@SuppressWarnings("NullAway.Init") // Picocli fills in the fields.
final class SavesApp {
  private static final String ROW = "%6s %12s  %-20s %12s %10s %10s  %s";

  @Spec CommandSpec spec;

  /** The folder that each subcommand takes. */
  @SuppressWarnings("NullAway.Init") // Picocli fills in the field.
  static final class Folder {
    @Parameters(paramLabel = "DIR", converter = FolderName.class, description = "A save folder.")
    Path path;

    /** Oldest first, and never empty. */
    List<Long> numbersIn(Saves saves) {
      if (!Files.isDirectory(path)) {
        throw new IllegalArgumentException(
            Files.exists(path) ? path + " is not a folder" : "there is no folder " + path);
      }
      List<Long> numbers = saves.numbers();
      if (numbers.isEmpty()) {
        throw new IllegalArgumentException("there is no save in " + path);
      }
      return numbers;
    }
  }

  @Command(description = "Prints a table of the saves, from their manifests alone.")
  int list(@Mixin Folder folder) {
    try (Saves saves = Saves.in(folder.path)) {
      List<Long> numbers = folder.numbersIn(saves);
      out()
          .println(
              ROW.formatted("save", "tick", "time", "entities", "dimensions", "size", "journal"));
      return printEach(saves, numbers, "%6s  %s", number -> row(saves.info(number)));
    }
  }

  @Command(description = "Reads every save and its journal, and checks all checksums.")
  int verify(@Mixin Folder folder) {
    try (Saves saves = Saves.in(folder.path)) {
      return printEach(
          saves,
          folder.numbersIn(saves),
          "save %s: %s",
          number -> {
            saves.verify(number);
            return "save %s: ok, tick %s".formatted(number, saves.info(number).tick());
          });
    }
  }

  @Command(description = "Writes a save as JSON Lines, in UTF-8.")
  int export(
      @Mixin Folder folder,
      @Option(names = "--save", paramLabel = "N", description = "Which (default: the newest).")
          @Nullable Long number)
      throws IOException {
    try (Saves saves = Saves.in(folder.path);
        Writer lines = new BufferedWriter(new StrictWriter(out()), 1 << 16)) {
      long newest = Collections.max(folder.numbersIn(saves));
      saves.export(number == null ? newest : number, lines);
      return ExitCode.OK;
    } catch (IOException | RuntimeException failure) {
      if (out().checkError()) {
        return ExitCode.SOFTWARE; // The launcher says so.
      }
      throw failure;
    }
  }

  private int printEach(
      Saves saves, List<Long> numbers, String badLine, LongFunction<String> describe) {
    List<String> problems = new ArrayList<>();
    for (long number : numbers) {
      try {
        out().println(describe.apply(number));
      } catch (SaveException failure) {
        // A running simulation deletes its old saves, and that is no damage.
        boolean gone = !saves.numbers().contains(number);
        String state = failure.file().map(file -> "damaged, at " + file).orElse("unreadable");
        out().println(badLine.formatted(number, gone ? "deleted meanwhile" : state));
        if (!gone) {
          problems.add("error: " + failure.getMessage());
        }
      }
    }
    problems.forEach(spec.commandLine().getErr()::println);
    return problems.isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  private static String row(SaveInfo save) {
    return ROW.formatted(
        save.number(),
        save.tick(),
        save.time().truncatedTo(ChronoUnit.SECONDS),
        save.entities(),
        save.dimensions(),
        size(save.bytes()),
        save.hasJournal() ? "yes" : "no");
  }

  private static String size(long bytes) {
    return bytes < 1 << 20
        ? String.format(Locale.ROOT, "%.1f KiB", bytes / 1024.0)
        : String.format(Locale.ROOT, "%.1f MiB", bytes / 1024.0 / 1024);
  }

  private PrintWriter out() {
    return spec.commandLine().getOut();
  }
}
