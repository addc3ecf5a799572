package dev.orrery.runtime.internal.settings;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigUtil;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueFactory;
import dev.orrery.Parameter;
import dev.orrery.Parameters;
import dev.orrery.internal.model.ModelDef;
import java.util.Map;

/** The settings under {@code orrery.parameters}, which only a model can check. */
public final class ParameterSettings {
  static final String SECTION = "orrery.parameters";

  private ParameterSettings() {}

  /** Throws for a name that the model lacks, or a value that it does not allow. */
  public static Parameters read(Config config, ModelDef model) {
    Parameters all = Parameters.NONE;
    Config section = config.hasPath(SECTION) ? config.getConfig(SECTION) : ConfigFactory.empty();
    for (Map.Entry<String, ConfigValue> entry : section.entrySet()) {
      ConfigValue value = entry.getValue();
      String text =
          value instanceof ConfigList
              ? value.unwrapped().toString()
              : section.getString(entry.getKey());
      try {
        String name = String.join(".", ConfigUtil.splitPath(entry.getKey()));
        all = all.with(model.parseParameter(name, text));
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(
            "%s.%s%s: %s"
                .formatted(SECTION, entry.getKey(), SettingsReader.where(value), e.getMessage()),
            e);
      }
    }
    return all;
  }

  /** The settings that give these values. */
  public static Config of(Parameters parameters) {
    Config config = ConfigFactory.empty();
    for (Map.Entry<Parameter<?>, Object> entry : parameters.asMap().entrySet()) {
      Object value = entry.getValue();
      // A name with dots is a path, as it is when a user types it.
      config =
          config.withValue(
              SECTION + "." + ConfigUtil.joinPath(entry.getKey().name().split("\\.", -1)),
              ConfigValueFactory.fromAnyRef(
                  value instanceof Enum<?> constant ? constant.name() : value.toString(),
                  SettingsSources.NO_FILE));
    }
    return config;
  }
}
