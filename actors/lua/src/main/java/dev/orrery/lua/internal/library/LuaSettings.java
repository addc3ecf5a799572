package dev.orrery.lua.internal.library;

import com.typesafe.config.Config;
import dev.orrery.lua.internal.sandbox.Dialect;
import dev.orrery.lua.internal.sandbox.LuaLimits;
import dev.orrery.runtime.internal.settings.SettingsReader;
import dev.orrery.runtime.internal.settings.SettingsSources;
import org.jspecify.annotations.Nullable;

/** The settings under {@code orrery.lua}. */
public record LuaSettings(
    int workers,
    Dialect dialect,
    LuaLimits job,
    LuaLimits script,
    long backlogBytes,
    long ipcBytes) {
  private static final int MAX_DEPTH = 1_000_000;

  /** Reads a simulation's {@code Config}. Given null, it reads what {@code Settings.load} would. */
  public static LuaSettings of(@Nullable Object config) {
    SettingsReader reader =
        config == null
            ? SettingsReader.checking(SettingsSources.application())
            : new SettingsReader((Config) config);
    return new LuaSettings(
        reader.threads("orrery.lua.workers"),
        reader.choice("orrery.lua.runtime", Dialect.class),
        limits(reader, "orrery.lua.job"),
        limits(reader, "orrery.lua.script"),
        reader.bytes("orrery.lua.backlog-limit"),
        reader.bytes("orrery.lua.ipc-limit"));
  }

  private static LuaLimits limits(SettingsReader reader, String section) {
    return new LuaLimits(
        section,
        reader.duration(section + ".timeout"),
        reader.wholeOr(section + ".instructions", "off").orElse(Long.MAX_VALUE),
        reader.bytes(section + ".memory"),
        reader.bytes("orrery.lua.data-limit"),
        (int) reader.whole("orrery.lua.data-depth", 1, MAX_DEPTH));
  }
}
