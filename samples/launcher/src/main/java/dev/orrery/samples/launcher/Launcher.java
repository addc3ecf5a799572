package dev.orrery.samples.launcher;

import dev.orrery.lua.LuaException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;
import picocli.CommandLine.UnmatchedArgumentException;

/** Lists and starts the apps. It exits with 0 for success, 1 for a failed run and 2 for misuse. */
@Command(
    name = "samples/run",
    description = "Runs one of Orrery's samples. Each has --help.",
    synopsisSubcommandLabel = "APP",
    commandListHeading = "Apps:%n",
    subcommands = {
      PortalsApp.class,
      FrontierApp.class,
      ServerApp.class,
      BotApp.class,
      LuaApp.class,
      StandardApp.OfFlocking.class,
      MurmurationApp.class,
      StandardApp.OfSchelling.class,
      StandardApp.OfWolfSheep.class,
      EpidemicApp.class,
      SavesApp.class,
      BenchApp.class
    })
@SuppressWarnings("NullAway.Init") // Picocli fills in the fields.
public final class Launcher implements Runnable {
  @Spec CommandSpec spec;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  /** Standard output as bytes, for what need not be text. */
  final PrintStream out;

  private Launcher(PrintStream out) {
    this.out = out;
  }

  /** Runs the command line, and exits with its status. */
  public static void main(String[] args) {
    int status = CommandLine.ExitCode.SOFTWARE;
    try {
      CommandLine launcher = commandLine(System.out);
      status = launcher.execute(args);
      if (launcher.getOut().checkError()) {
        System.err.println("error: cannot write to standard output");
        status = CommandLine.ExitCode.SOFTWARE;
      }
    } catch (OutOfMemoryError e) {
      System.err.println("error: " + describe(e));
    } finally {
      Shutdown.finish(status);
    }
    System.exit(status);
  }

  static CommandLine commandLine(PrintStream out) {
    return new CommandLine(new Launcher(out))
        // The console reads UTF-8 whatever the locale, so names must come out as they went in.
        .setOut(new PrintWriter(out, true, StandardCharsets.UTF_8))
        .setExpandAtFiles(false)
        .setOverwrittenOptionsAllowed(true)
        .setParameterExceptionHandler(Launcher::onMisuse)
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> {
              command.getErr().println("error: " + describe(failure));
              return CommandLine.ExitCode.SOFTWARE;
            });
  }

  @Override
  public void run() {
    spec.commandLine().usage(spec.commandLine().getOut());
  }

  private static int onMisuse(ParameterException misuse, String[] args) {
    CommandLine command = misuse.getCommandLine();
    // A mistyped --set is quoted whole.
    String reason =
        String.valueOf(misuse.getMessage())
            .replaceAll("(inspector\\.token|tls\\.password)[^\\s']+", "$1...");
    command.getErr().println("error: " + reason);
    UnmatchedArgumentException.printSuggestions(misuse, command.getErr());
    command.getErr().println("See " + command.getCommandSpec().qualifiedName() + " --help.");
    return CommandLine.ExitCode.USAGE;
  }

  private static String describe(Throwable failure) {
    boolean memory =
        failure instanceof OutOfMemoryError || failure.getCause() instanceof OutOfMemoryError;
    // A script's author needs its file and line, and not the name of a Java class.
    return Objects.requireNonNullElse(failure.getMessage(), failure.toString())
            .replace(LuaException.class.getName() + ": ", "")
        + (memory ? "; ask for a smaller world, or a larger heap with JAVA_OPTS=-Xmx8g" : "");
  }
}
