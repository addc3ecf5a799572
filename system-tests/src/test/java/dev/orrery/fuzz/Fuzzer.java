package dev.orrery.fuzz;

import dev.orrery.cluster.internal.transport.MessageTarget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** What Jazzer calls. The property {@code target} names the parser. */
public final class Fuzzer {
  static final Map<String, Supplier<Target>> TARGETS =
      Map.of(
          "saves",
          SaveTarget::new,
          "journal",
          JournalTarget::new,
          "lua",
          LuaTarget::new,
          "cluster",
          MessageTarget::new);

  private static Target target;

  private Fuzzer() {}

  /** Writes the examples into a folder. */
  public static void main(String[] args) throws IOException {
    fuzzerInitialize();
    List<byte[]> examples = target.examples();
    for (int i = 0; i < examples.size(); i++) {
      Files.write(Path.of(args[0], "example-" + i), examples.get(i));
    }
  }

  public static void fuzzerInitialize() {
    target = TARGETS.get(System.getProperty("target")).get();
  }

  public static void fuzzerTestOneInput(byte[] input) {
    target.accepts(input);
  }
}
