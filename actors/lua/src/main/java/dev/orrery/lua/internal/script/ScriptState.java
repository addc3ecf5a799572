package dev.orrery.lua.internal.script;

import dev.orrery.Dimension;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.job.Attachment;
import dev.orrery.internal.job.AttachmentState;
import dev.orrery.internal.job.DimensionInternals;
import dev.orrery.internal.job.Labelled;
import dev.orrery.internal.job.NoAddresseeException;
import dev.orrery.lua.LuaException;
import dev.orrery.lua.internal.job.LuaService;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/**
 * A dimension's script in a live world. The file is run when a hook first needs it, and again if
 * the state had to be thrown away.
 */
final class ScriptState implements Attachment, Labelled {
  private final ScriptDef script;
  private final LuaService service;
  private final int ordinal;
  private final String dimensionName;
  private volatile @Nullable Interpreter lua;
  private volatile boolean closed;

  /** The variables for the next run of the file, or as they were last captured. */
  private @Nullable AttachmentState kept;

  /** The reasons for leaving a variable out that the log has had since they last changed. */
  private Set<String> reported = Set.of();

  private ScriptState(ScriptDef script, Dimension owner) {
    DimensionInternals dimension = (DimensionInternals) owner;
    dimensionName = owner.name();
    kept = dimension.takeAttachmentState(Variables.NAME);
    this.script = script;
    ordinal = dimension.ordinal();
    service = dimension.service(LuaService.class);
  }

  static ScriptState of(ScriptDef script, Dimension dimension) {
    DimensionInternals inside = (DimensionInternals) dimension;
    return inside.attachment(ScriptState.class, () -> new ScriptState(script, dimension));
  }

  /** That of the dimension that an entity has come to, which must have one. */
  static ScriptState of(Dimension dimension, Function<String, RuntimeException> refusal) {
    return ((DimensionInternals) dimension)
        .attachment(
            ScriptState.class,
            () -> {
              throw refusal.apply(
                  "a script's timer or message has reached an entity in a dimension with no"
                      + " script");
            });
  }

  boolean hasHook(Dimension dimension, String key) {
    return loaded(dimension).loading.hasHook(key);
  }

  /** Calls the script's functions for an occasion, if it has any, and gives the first answer. */
  @Nullable Object hook(Dimension dimension, String key, @Nullable Object... arguments) {
    return loaded(dimension).runHooks(dimension, key, arguments);
  }

  /** Calls the functions for a timer or a job of that name, which must not go unheard. */
  void namedHook(Dimension dimension, String occasion, String name, @Nullable Object... arguments) {
    if (!hasHook(dimension, occasion + ":" + name)) {
      throw new LuaException(lackOfHook(occasion, name), false, null);
    }
    hook(dimension, occasion + ":" + name, arguments);
  }

  /** Calls the functions for a message of that name, which has no addressee if there are none. */
  void message(Dimension dimension, String occasion, String name, @Nullable Object... arguments) {
    if (!hasHook(dimension, occasion + ":" + name)) {
      throw new NoAddresseeException(lackOfHook(occasion, name));
    }
    hook(dimension, occasion + ":" + name, arguments);
  }

  private String lackOfHook(String occasion, String name) {
    return "%s has no orrery.%s function for %s"
        .formatted(script.chunk, occasion, Names.quote(name));
  }

  void start(Dimension dimension) {
    Interpreter current = opened(dimension);
    if (current.variables.awaitsStart() || current.loading.hasHook("on_start")) {
      aroundStart(
          current,
          ((DimensionInternals) dimension).isRehearsal(),
          () -> current.runHooks(dimension, "on_start"));
    }
  }

  private void aroundStart(Interpreter current, boolean isRehearsal, Runnable hooks) {
    current.variables.beginStart(isRehearsal);
    try {
      hooks.run();
    } finally {
      if (!current.isClosed()) {
        warn("cannot restore ", current.variables.endStart(isRehearsal));
      }
    }
  }

  void stop(Dimension dimension) {
    DimensionInternals inside = (DimensionInternals) dimension;
    Interpreter current = loaded(dimension);
    if (current.loading.hasHook("on_stop")) {
      current.variables.beginStop();
      try {
        current.runHooks(dimension, "on_stop");
      } finally {
        if (!current.isClosed()) {
          current.variables.endStop(inside.isRehearsal());
        }
      }
    }
    if (inside.limiter().isReplaying()) {
      // What the file did around the replay is undone, so the real start must run it again.
      unload(current, dimension);
    }
  }

  void log(String text) {
    service.library.voice.log(Level.WARN, text);
  }

  /** Has the next hook run the file afresh, and give it the variables of now. */
  private void unload(Interpreter current, Dimension dimension) {
    if (isUnsettled()) {
      settle(dimension);
    }
    state();
    current.close();
  }

  @Override
  public synchronized @Nullable AttachmentState state() {
    Interpreter current = lua;
    if (current != null && current.isIdle() && current.variables.isTouched()) {
      keep(current.variables.capture(current.loading));
    }
    return kept;
  }

  private synchronized void keep(@Nullable AttachmentState state) {
    kept = state;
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
    Interpreter current = lua;
    return current != null && !current.isClosed() && current.storage.isTouched();
  }

  @Override
  public void settle(Dimension dimension) {
    Interpreter current = Objects.requireNonNull(lua);
    current.storage.untouch();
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
    service.forget(ordinal);
    Interpreter current = lua;
    if (current != null) {
      current.close();
    }
  }

  private Interpreter loaded(Dimension dimension) {
    Interpreter current = opened(dimension);
    if (current.variables.awaitsStart()) {
      // No start hook comes first, so what the last one built is restored too.
      aroundStart(current, true, () -> {});
    }
    return current;
  }

  private Interpreter opened(Dimension dimension) {
    Interpreter current = lua;
    // The checks are instructions, and the trips in a journal of format 1 were counted without
    // them.
    boolean checksSizes = !((DimensionInternals) dimension).limiter().isReplayingFormatOne();
    if (current != null && !current.isClosed()) {
      if (current.checksSizes == checksSizes) {
        return current;
      }
      unload(current, dimension);
    }
    current =
        new Interpreter(script, service.library, service.library.settings.dialect(), checksSizes);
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

  private synchronized void restore(Interpreter fresh) {
    if (kept != null) {
      fresh.variables.restore(kept, fresh.loading);
      warn("has been restored without a variable, since ", kept.leftOut());
    }
    fresh.onSpent(() -> keep(fresh.variables.salvage(fresh.loading)));
  }
}
