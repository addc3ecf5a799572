package dev.orrery.lua.internal.library;

import dev.orrery.internal.base.Names;
import dev.orrery.lua.internal.sandbox.HostCall;
import dev.orrery.lua.internal.value.LuaStrings;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import org.slf4j.helpers.NOPLogger;

/**
 * The destination of {@code print} and {@code core.log}. It locks the user's stream, so that lines
 * from several threads do not mix.
 */
public final class ScriptOutput {
  /** Discards everything, for a run that must have no effect. */
  public static final ScriptOutput SILENT =
      new ScriptOutput(OutputStream.nullOutputStream(), NOPLogger.NOP_LOGGER);

  private static final int MAX_LOGGED_CHARS = 10_000;

  private final @Nullable OutputStream out;
  private final Logger log;

  /**
   * Sends {@code core.log} to the log, and {@code print} to the stream, or with null to the log.
   */
  public ScriptOutput(@Nullable OutputStream out) {
    this(out, LoggerFactory.getLogger("dev.orrery.lua"));
  }

  private ScriptOutput(@Nullable OutputStream out, Logger log) {
    this.out = out;
    this.log = log;
  }

  /** Logs a script's text, shortened and escaped so that it cannot pass for another log entry. */
  public void log(Level level, String text) {
    if (log.isEnabledForLevel(level)) {
      StringBuilder safe = new StringBuilder();
      for (int i = 0; i < Math.min(text.length(), MAX_LOGGED_CHARS); i++) {
        char next = text.charAt(i);
        if (next == '\n') {
          safe.append("\n\t");
        } else if (Character.isISOControl(next) && next != '\t') {
          safe.append("\\%03d".formatted((int) next));
        } else {
          safe.append(next);
        }
      }
      log.atLevel(level).log("{}{}", safe, text.length() > MAX_LOGGED_CHARS ? "..." : "");
    }
  }

  void print(HostCall call) throws IOException {
    String line = call.bytes(1, "a line");
    call.charge(line.length());
    if (out == null) {
      log(Level.INFO, LuaStrings.toJava(line));
      return;
    }
    byte[] bytes = LuaStrings.bytesOf(line + "\n");
    // Several workers print, and the lock keeps their lines whole.
    synchronized (out) {
      out.write(bytes);
      out.flush();
    }
  }

  void log(HostCall call) {
    String name = call.text(1, "the level");
    Level level =
        switch (name) {
          case "error" -> Level.ERROR;
          case "warning", "deprecated" -> Level.WARN;
          case "none", "action", "info" -> Level.INFO;
          case "verbose", "trace" -> Level.DEBUG;
          default ->
              throw Names.unknown(
                  "log level",
                  name,
                  List.of("none", "error", "warning", "action", "info", "verbose"));
        };
    log(level, call.text(2, "the text"));
  }
}
