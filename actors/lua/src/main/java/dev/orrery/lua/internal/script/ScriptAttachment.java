package dev.orrery.lua.internal.script;

import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.Outcome;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.job.Extension;
import dev.orrery.internal.job.Extension.Attachment;
import dev.orrery.internal.job.WorldInternals.DimensionInternals;
import dev.orrery.lua.LuaException;
import dev.orrery.lua.LuaRequest;
import dev.orrery.lua.LuaValue;
import dev.orrery.lua.internal.job.LuaService;
import dev.orrery.lua.internal.value.Literal;
import dev.orrery.lua.internal.value.LuaStrings;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/**
 * A dimension's script in a live world. The file is run when a hook first needs it, and again if
 * its Lua state had to be thrown away.
 *
 * <p>It has a lock because any thread may close the world, which captures the variables.
 */
final class ScriptAttachment implements Attachment, Extension.Labelled {
  final ScriptDef script;
  private final LuaService service;
  private final int ordinal;
  private final String dimensionName;
  private volatile @Nullable ScriptInterpreter lua;
  private volatile boolean closed;

  /** The variables for the next run of the file, or as they were last captured. */
  private Attachment.@Nullable State saved;

  /** The reasons for leaving variables out of the last capture, which have been logged already. */
  private Set<String> reported = Set.of();

  ScriptAttachment(ScriptDef script, Dimension owner, Attachment.@Nullable State saved) {
    DimensionInternals dimension = (DimensionInternals) owner;
    dimensionName = owner.name();
    this.saved = saved;
    this.script = script;
    ordinal = dimension.ordinal();
    service = dimension.service(LuaService.class);
  }

  static ScriptAttachment of(ScriptDef script, Dimension dimension) {
    DimensionInternals internals = (DimensionInternals) dimension;
    return internals.attachment(
        ScriptAttachment.class,
        "",
        () ->
            new ScriptAttachment(
                script, dimension, internals.takeAttachmentState(script.stateName)));
  }

  /** The script of the dimension that an entity is in. If it has none, this throws the refusal. */
  static ScriptAttachment of(Dimension dimension, Function<String, RuntimeException> refusal) {
    return ((DimensionInternals) dimension)
        .attachment(
            ScriptAttachment.class,
            "",
            () -> {
              throw refusal.apply(
                  "a script's timer or message has reached an entity in a dimension with no"
                      + " script");
            });
  }

  boolean hasHook(Dimension dimension, String key) {
    return loaded(dimension).loader.hasHook(key);
  }

  /** Calls the script's functions for a hook, if it has any, and returns the first result. */
  @Nullable Object hook(Dimension dimension, String key, @Nullable Object... arguments) {
    return loaded(dimension).runHooks(dimension, key, arguments);
  }

  /** Calls the functions for a timer of an entity, or with null of the dimension. */
  void timer(Dimension dimension, @Nullable Entity entity, String name, LuaValue data) {
    if (entity == null) {
      namedHook(dimension, timerHook(null), name, Literal.read(data));
    } else {
      namedHook(dimension, timerHook(entity), name, entity, Literal.read(data));
    }
  }

  static String timerHook(@Nullable Entity entity) {
    return entity == null ? "on_timer" : "on_entity_timer";
  }

  /** Calls the functions for a timer or a job of that name, and throws if there are none. */
  private void namedHook(
      Dimension dimension, String hookType, String name, @Nullable Object... arguments) {
    if (!hasHook(dimension, hookType + ":" + name)) {
      throw new LuaException(missingHook(hookType, name), false, null);
    }
    hook(dimension, hookType + ":" + name, arguments);
  }

  /** Calls the functions for a message of that name, which has no addressee if there are none. */
  void message(Dimension dimension, String hookType, String name, @Nullable Object... arguments) {
    if (!hasHook(dimension, hookType + ":" + name)) {
      throw new Extension.NoAddresseeException(missingHook(hookType, name));
    }
    hook(dimension, hookType + ":" + name, arguments);
  }

  /** Calls the function for a request of that name, and gives its answer or throws its refusal. */
  LuaValue request(
      Dimension dimension, String hookType, @Nullable Entity entity, LuaRequest request) {
    String key = hookType + ":" + request.name();
    if (!hasHook(dimension, key)) {
      throw new Extension.NoAddresseeException(missingHook(hookType, request.name()));
    }
    return loaded(dimension).answer(dimension, key, entity, request.data());
  }

  /** Calls the functions for a command's outcome. A failure that has none is logged. */
  void commandEnded(Dimension dimension, String name, LuaValue data, Outcome<LuaValue> outcome) {
    String key = "on_outcome:" + name;
    if (!outcome.succeeded() && !hasHook(dimension, key)) {
      log("command %s failed: %s".formatted(Names.quote(script.qualified(name)), outcome.reason()));
    }
    hook(dimension, key, argumentsOf(outcome, data));
  }

  void jobEnded(Dimension dimension, String name, LuaValue data, Outcome<LuaValue> outcome) {
    namedHook(dimension, "on_job", name, argumentsOf(outcome, data));
  }

  /** The result, the error, and the data that a job or a command was started with. */
  private static @Nullable Object[] argumentsOf(Outcome<LuaValue> outcome, LuaValue data) {
    return outcome.succeeded()
        ? new @Nullable Object[] {Literal.read(outcome.result()), null, Literal.read(data)}
        : new @Nullable Object[] {null, LuaStrings.toLua(outcome.reason()), Literal.read(data)};
  }

  private String missingHook(String hookType, String name) {
    return "%s has no orrery.%s function for %s"
        .formatted(script.chunk, hookType, Names.quote(name));
  }

  void start(Dimension dimension) {
    ScriptInterpreter current = opened(dimension);
    if (current.variables.awaitsStart() || current.loader.hasHook("on_start")) {
      current.variables.aroundStart(
          ((DimensionInternals) dimension).isRehearsal(),
          () -> current.runHooks(dimension, "on_start"),
          this::warnOfSkipped);
    }
  }

  private void warnOfSkipped(List<String> reasons) {
    warn("cannot restore ", reasons);
  }

  void stop(Dimension dimension) {
    DimensionInternals internals = (DimensionInternals) dimension;
    ScriptInterpreter current = loaded(dimension);
    if (current.loader.hasHook("on_stop")) {
      current.variables.aroundStop(
          internals.isRehearsal(), () -> current.runHooks(dimension, "on_stop"));
    }
    if (internals.limiter().isReplaying()) {
      // What the file did around the replay is undone, so the real start must run it again.
      unload(current, dimension);
    }
  }

  void log(String text) {
    service.library.output.log(Level.WARN, text);
  }

  /** Captures the variables and closes the state, so that the next hook runs the file afresh. */
  private void unload(ScriptInterpreter current, Dimension dimension) {
    if (isUnsettled()) {
      settle(dimension);
    }
    state();
    current.close();
  }

  @Override
  public synchronized Attachment.@Nullable State state() {
    ScriptInterpreter current = lua;
    if (current != null && current.lua.isIdle() && current.variables.isTouched()) {
      setSaved(current.variables.capture());
    }
    return saved;
  }

  private synchronized void setSaved(Attachment.@Nullable State state) {
    saved = state;
    List<String> reasons = state == null ? List.of() : state.leftOut();
    warn(
        "makes saves and snapshots inexact, since ",
        reasons.stream().filter(reason -> !reported.contains(reason)).toList());
    reported = Set.copyOf(reasons);
  }

  private void warn(String what, List<String> reasons) {
    if (!reasons.isEmpty()) {
      log(
          "%s in dimension %s %s%s"
              .formatted(
                  script.chunk, Names.quote(dimensionName), what, String.join("; ", reasons)));
    }
  }

  @Override
  public boolean isUnsettled() {
    ScriptInterpreter current = lua;
    return current != null && !current.lua.isClosed() && current.storage.touched;
  }

  @Override
  public void settle(Dimension dimension) {
    ScriptInterpreter current = Objects.requireNonNull(lua);
    current.storage.touched = false;
    current.run(dimension, "settle");
  }

  @Override
  public String label() {
    return "the storage of " + script.chunk;
  }

  @Override
  public void close() {
    try {
      // A closed simulation still gives snapshots.
      state();
    } finally {
      discard();
    }
  }

  @Override
  public void discard() {
    closed = true;
    service.removeJobCode(script.ownerIn(ordinal));
    ScriptInterpreter current = lua;
    if (current != null) {
      current.close();
    }
  }

  private ScriptInterpreter loaded(Dimension dimension) {
    ScriptInterpreter current = opened(dimension);
    if (current.variables.awaitsStart()) {
      // No start hook comes first, so what the last one built is restored too.
      current.variables.aroundStart(true, () -> {}, this::warnOfSkipped);
    }
    return current;
  }

  private ScriptInterpreter opened(Dimension dimension) {
    ScriptInterpreter current = lua;
    // The checks are instructions, and the stops in a journal of format 1 were counted without
    // them.
    boolean checksSizes = !((DimensionInternals) dimension).limiter().isReplayingFormatOne();
    if (current != null && !current.lua.isClosed()) {
      if (current.checksSizes == checksSizes) {
        return current;
      }
      unload(current, dimension);
    }
    current =
        new ScriptInterpreter(
            script, service.library, service.library.settings.dialect(), checksSizes);
    lua = current;
    try {
      if (closed) {
        throw new IllegalStateException("the simulation is closed");
      }
      current.load(dimension);
      restore(current);
      return current;
    } catch (RuntimeException | Error e) {
      current.close();
      throw e;
    }
  }

  private synchronized void restore(ScriptInterpreter fresh) {
    if (saved != null) {
      fresh.variables.restore(saved);
      warn("has been restored without a variable, since ", saved.leftOut());
    }
    fresh.onOutOfMemory = () -> setSaved(fresh.variables.captureAfterOutOfMemory());
  }
}
