package dev.orrery.runtime.internal.settings;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigIncludeContext;
import com.typesafe.config.ConfigIncluder;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigSyntax;
import dev.orrery.internal.base.Names;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads one file of settings. */
final class SettingsFile {
  private static final int MAX_BYTES = 16 << 20;

  private SettingsFile() {}

  /** A file's content, with no substitution resolved. */
  static Config parse(Path file) throws IOException {
    TextFiles.Content content;
    try (InputStream in = Files.newInputStream(file)) {
      content = TextFiles.read(in, MAX_BYTES);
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
}
