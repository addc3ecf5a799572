package dev.orrery.lua.internal.script;

import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.job.Attachment;
import dev.orrery.internal.job.InsideDimension;
import dev.orrery.internal.job.Labelled;
import dev.orrery.lua.LuaException;
import dev.orrery.lua.internal.job.LuaService;
import dev.orrery.lua.internal.value.Text;
import java.util.List;
import java.util.Objects;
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
  private volatile @Nullable Interpreter lua;
  private volatile boolean closed;

  private ScriptState(ScriptDef script, InsideDimension dimension) {
    this.script = script;
    ordinal = dimension.ordinal();
    service = dimension.service(LuaService.class);
  }

  static ScriptState of(ScriptDef script, Dimension dimension) {
    InsideDimension inside = (InsideDimension) dimension;
    return inside.attachment(ScriptState.class, () -> new ScriptState(script, inside));
  }

  /** That of the dimension that an entity has come to, which must have one. */
  static ScriptState of(Dimension dimension) {
    return ((InsideDimension) dimension)
        .attachment(
            ScriptState.class,
            () -> {
              throw new IllegalStateException(
                  "a script's timer or message has reached an entity in a dimension with no"
                      + " script");
            });
  }

  boolean hasHook(Dimension dimension, String key) {
    return loaded(dimension).loading.hasHook(key);
  }

  /** Calls the script's functions for an occasion, if it has any, and gives the first answer. */
  @Nullable Object hook(Dimension dimension, String key, @Nullable Object... arguments) {
    if (!hasHook(dimension, key)) {
      return null;
    }
    @Nullable Object[] all = new Object[arguments.length + 1];
    all[0] = Text.toLua(key);
    System.arraycopy(arguments, 0, all, 1, arguments.length);
    boolean onEntity = arguments.length > 0 && arguments[0] instanceof Entity;
    List<@Nullable Object> answers =
        loaded(dimension).run(dimension, onEntity ? "entity_hook" : "hook", all);
    return answers.isEmpty() ? null : answers.get(0);
  }

  /** The same for a message, a timer or a job, which must not go unheard. */
  void namedHook(Dimension dimension, String occasion, String name, @Nullable Object... arguments) {
    String key = occasion + ":" + name;
    if (!hasHook(dimension, key)) {
      throw new LuaException(
          "%s has no orrery.%s function for %s"
              .formatted(script.chunk, occasion, Names.quote(name)),
          false,
          null);
    }
    hook(dimension, key, arguments);
  }

  void log(String text) {
    service.library.voice.log(Level.WARN, text);
  }

  /** Has the next hook run the file afresh. */
  void unload(Dimension dimension) {
    Interpreter current = lua;
    if (current != null) {
      if (isUnsettled()) {
        settle(dimension);
      }
      current.close();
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
    closed = true;
    service.forget(ordinal);
    Interpreter current = lua;
    if (current != null) {
      current.close();
    }
  }

  private Interpreter loaded(Dimension dimension) {
    Interpreter current = lua;
    if (current != null && !current.isClosed()) {
      return current;
    }
    current = new Interpreter(script, service.library, service.library.settings.dialect());
    lua = current;
    try {
      if (closed) {
        throw new IllegalStateException("the simulation is closed");
      }
      current.load(dimension);
      return current;
    } catch (RuntimeException | Error e) {
      current.close();
      throw e;
    }
  }
}
