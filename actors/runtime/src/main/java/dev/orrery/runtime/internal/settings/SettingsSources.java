package dev.orrery.runtime.internal.settings;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigIncludeContext;
import com.typesafe.config.ConfigIncluder;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigOrigin;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigResolveOptions;
import com.typesafe.config.ConfigSyntax;
import com.typesafe.config.ConfigValueFactory;
import dev.orrery.internal.base.Names;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Gives the {@code orrery} section of each place that settings come from. */
public final class SettingsSources {
  private static final int MAX_FILE_BYTES = 16 << 20;

  /** The origin of a value that came from no file. */
  static final String NO_FILE = "a builder";

  private static final ClassLoader LOADER = SettingsSources.class.getClassLoader();
  private static final Config REFERENCE = ConfigFactory.parseResources(LOADER, "reference.conf");
  private static final Config DEFAULTS =
      resolveSection(REFERENCE, () -> properties().withoutPath(SettingNames.ROOT));

  /** Turns off all that writes a file. */
  public static final Config NO_FILES =
      ConfigFactory.parseString(
          """
          orrery.save { folder = "", every-ticks = 0, every = auto, restore = newest, journal = auto }
          orrery.record { world.file = "", dimensions.file = "", entities.file = "" }
          """,
          ConfigParseOptions.defaults().setOriginDescription(NO_FILE));

  private SettingsSources() {}

  /** Turns off all that reaches beyond the JVM, in the modules that are there. */
  public static Config secluded() {
    Map<String, Object> off =
        new HashMap<>(Map.of("orrery.cluster.seeds", List.of(), "orrery.inspector.port", "off"));
    off.keySet().removeIf(key -> !DEFAULTS.hasPath(key));
    return ConfigFactory.parseMap(off, NO_FILE).withFallback(NO_FILES);
  }

  static Config defaults() {
    return DEFAULTS;
  }

  /** System properties, over {@code application.conf}, over the defaults. */
  public static Config application() {
    if (!DEFAULTS.hasPath("orrery.threads") || !REFERENCE.root().containsKey("pekko")) {
      throw new IllegalStateException(
          "the defaults of Orrery or of Pekko are missing; a shaded jar must join the"
              + " reference.conf files of all its parts");
    }
    try {
      return resolveSection(
          properties().withFallback(applicationFiles()).withFallback(DEFAULTS),
          () -> references().withoutPath(SettingNames.ROOT));
    } catch (ConfigException e) {
      throw unreadable(e);
    }
  }

  /**
   * Our section of a configuration, over the settings so far. Its substitutions may name whatever
   * those of {@code application.conf} may.
   */
  public static Config section(Config whole, Config soFar) {
    Set<String> keys = whole.root().keySet();
    if (!keys.isEmpty() && DEFAULTS.getObject(SettingNames.ROOT).keySet().containsAll(keys)) {
      throw new IllegalArgumentException(
          "this configuration has %s, and no orrery section; give the one that holds the section"
              .formatted(Names.list(new TreeSet<>(keys))));
    }
    try {
      return resolveSection(
          whole.withFallback(soFar),
          () ->
              properties()
                  .withFallback(applicationFiles())
                  .withFallback(references())
                  .withoutPath(SettingNames.ROOT));
    } catch (ConfigException e) {
      throw unreadable(e);
    }
  }

  /** Nothing is resolved unless our section asks for it, so the host's own cannot fail a start. */
  private static Config resolveSection(Config whole, Supplier<Config> environment) {
    Config section = whole.withOnlyPath(SettingNames.ROOT);
    if (section.isResolved()) {
      return section;
    }
    Config all =
        whole
            .withFallback(environment.get())
            .resolve(ConfigResolveOptions.defaults().setAllowUnresolved(true));
    return all.withOnlyPath(SettingNames.ROOT).resolve();
  }

  /**
   * The system properties, read afresh, since the library's own copy is of when it was first asked.
   */
  public static Config properties() {
    return ConfigFactory.parseProperties(System.getProperties());
  }

  private static Config applicationFiles() {
    return fromEachLoader(ConfigFactory::defaultApplication);
  }

  private static Config references() {
    return fromEachLoader(loader -> ConfigFactory.parseResources(loader, "reference.conf"));
  }

  /**
   * In a plugin, the thread's class loader is the host's, which does not see the plugin's files. A
   * loader sees its ancestors' files too, and none may count twice.
   */
  private static Config fromEachLoader(Function<ClassLoader, Config> read) {
    ClassLoader context = Thread.currentThread().getContextClassLoader();
    if (context == null || sees(LOADER, context)) {
      return read.apply(LOADER);
    }
    return sees(context, LOADER)
        ? read.apply(context)
        : read.apply(context).withFallback(read.apply(LOADER));
  }

  private static boolean sees(ClassLoader loader, ClassLoader ancestor) {
    return Stream.iterate(loader, Objects::nonNull, ClassLoader::getParent)
        .anyMatch(ancestor::equals);
  }

  public static Config single(String key, String value) {
    SettingNames.require(key, "");
    return ConfigFactory.parseMap(Map.of(key, value), NO_FILE);
  }

  public static Config list(String key, List<String> values) {
    return ConfigFactory.parseMap(Map.of(key, values), NO_FILE);
  }

  public static Config file(Path file) {
    try {
      Config whole = parseFile(file);
      if (!whole.root().containsKey(SettingNames.ROOT) && !whole.isEmpty()) {
        throw new IllegalArgumentException(
            "%s has no orrery section, only %s; keys are written like orrery.threads"
                .formatted(file, Names.list(new TreeSet<>(whole.root().keySet()))));
      }
      for (String section : whole.root().keySet()) {
        if (SettingNames.isMisspeltRoot(section)) {
          throw new IllegalArgumentException(
              "unknown section %s in %s; did you mean orrery?"
                  .formatted(Names.quote(section), file));
        }
      }
      return whole;
    } catch (NoSuchFileException e) {
      throw new IllegalArgumentException("there is no settings file " + file, e);
    } catch (IOException e) {
      throw new IllegalArgumentException("cannot read " + file + ": " + e.getMessage(), e);
    } catch (ConfigException e) {
      throw unreadable(e);
    }
  }

  public static String format(Duration time) {
    return time.toNanosPart() == 0 ? time.toSeconds() + "s" : time.toNanos() + "ns";
  }

  private static IllegalArgumentException unreadable(ConfigException e) {
    ConfigOrigin origin = e.origin();
    if (origin != null && isAtToken(origin)) {
      // The library's message would quote it.
      return new IllegalArgumentException(
          "cannot read the settings: %s: there is a mistake at the token or password; is it in double quotes?"
              .formatted(origin.description()));
    }
    return new IllegalArgumentException("cannot read the settings: " + e.getMessage(), e);
  }

  /** Whether a mistake is at a token or password. The parser may notice one a line late. */
  private static boolean isAtToken(ConfigOrigin origin) {
    File file =
        new File(
            Objects.requireNonNullElse(origin.filename(), origin.withLineNumber(-1).description()));
    if (!file.isFile() || origin.lineNumber() < 1) {
      return false;
    }
    try (Stream<String> lines = Files.lines(file.toPath(), StandardCharsets.ISO_8859_1)) {
      return lines
          .limit(origin.lineNumber())
          .skip(Math.max(0, origin.lineNumber() - 2))
          .anyMatch(line -> line.contains("token") || line.contains("password"));
    } catch (IOException | UncheckedIOException e) {
      return false;
    }
  }

  /** A file's content, with no substitution resolved. */
  private static Config parseFile(Path file) throws IOException {
    TextFiles.Content content;
    try (InputStream in = Files.newInputStream(file)) {
      content = TextFiles.read(in, MAX_FILE_BYTES);
    }
    String text = new String(content.utf8(), StandardCharsets.UTF_8);
    ConfigParseOptions options =
        ConfigParseOptions.defaults().setSyntaxFromFilename(file.toString()).setAllowMissing(false);
    boolean isProperties = options.getSyntax() == ConfigSyntax.PROPERTIES;
    String lines = text.strip();
    if (!isProperties && lines.contains("\r") && !lines.contains("\n")) {
      // The library would see one line, and after a comment no setting at all.
      throw new IOException("its lines end in CR alone; save it with LF or CRLF");
    }
    // Given the file, the library can follow includes. But it knows no UTF-16, takes a byte order
    // mark for part of a property's name, and could not read a pipe again.
    if (!content.wasUtf16() && !isProperties && Files.isRegularFile(file)) {
      return ConfigFactory.parseFile(file.toAbsolutePath().toFile(), options);
    }
    return ConfigFactory.parseString(
        text, options.setOriginDescription(file.toString()).setIncluder(new NoIncludes(file)));
  }

  /** The library would not look beside the file, and would pass the include over in silence. */
  private record NoIncludes(Path file) implements ConfigIncluder {
    @Override
    public ConfigObject include(ConfigIncludeContext context, String name) {
      throw new IllegalArgumentException(
          "%s cannot include %s; save it as a plain file in UTF-8"
              .formatted(file, Names.quote(name)));
    }

    @Override
    public ConfigIncluder withFallback(ConfigIncluder fallback) {
      return this;
    }
  }

  /** A section with another seed. */
  public static Config withSeed(Config section, long seed) {
    return section.withValue(
        "orrery.seed", ConfigValueFactory.fromAnyRef(Long.toString(seed), NO_FILE));
  }
}
