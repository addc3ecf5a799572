package dev.orrery.lua.internal.script;

import static dev.orrery.lua.internal.value.LuaStrings.toLua;

import dev.orrery.Admission;
import dev.orrery.Dimension;
import dev.orrery.DimensionBuilder;
import dev.orrery.Model;
import dev.orrery.Outcome;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.job.Extension.NoAddresseeException;
import dev.orrery.internal.model.ModelBuilder;
import dev.orrery.lua.LuaCommand;
import dev.orrery.lua.LuaEvent;
import dev.orrery.lua.LuaMessage;
import dev.orrery.lua.LuaValue;
import dev.orrery.lua.internal.job.EngineDef;
import dev.orrery.lua.internal.job.LuaTask;
import dev.orrery.lua.internal.value.Literal;
import dev.orrery.lua.internal.value.LuaStrings;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Joins the kernel's hooks to a script's functions. */
public final class ScriptHooks {
  private ScriptHooks() {}

  /** Adds an engine to a model, with the records that scripts use, unless it is there. */
  public static void addEngine(EngineDef engine, Model.Builder builder) {
    ModelBuilder model = (ModelBuilder) builder;
    Optional<EngineDef> present = model.extension(EngineDef.class);
    if (present.isPresent()) {
      if (present.get() != engine) {
        throw new IllegalArgumentException(
            "a model takes one Lua engine; make all its scripts with the same one");
      }
      return;
    }
    model.extend(engine);
    model
        .commands(LuaCommand.class, EntityAccess.class)
        .events(LuaEvent.class)
        .onEntityTimer(
            LuaTimer.class,
            (dimension, entity, timer) ->
                ScriptAttachment.of(dimension, IllegalStateException::new)
                    .namedHook(
                        dimension,
                        "on_entity_timer",
                        timer.name(),
                        entity,
                        Literal.read(timer.data())))
        .onEntityMessage(
            LuaMessage.class,
            (dimension, entity, message) ->
                ScriptAttachment.of(dimension, NoAddresseeException::new)
                    .message(
                        dimension,
                        "on_entity_message",
                        message.name(),
                        entity,
                        Literal.read(message.data())));
  }

  public static void attach(ScriptDef script, DimensionBuilder type) {
    script.addTo(ModelBuilder.of(type));
    try {
      type.onTimer(
          LuaTimer.class,
          (dim, timer) ->
              ScriptAttachment.of(script, dim)
                  .namedHook(dim, "on_timer", timer.name(), Literal.read(timer.data())));
    } catch (IllegalArgumentException taken) {
      throw new IllegalArgumentException(
          "cannot attach " + script.chunk + ": a type of dimension takes one script", taken);
    }
    type.storages(StorageFunctions.STORAGE)
        .onCreate(dim -> hook(script, dim, "on_create"))
        .onStart(dim -> ScriptAttachment.of(script, dim).start(dim))
        .onStop(dim -> ScriptAttachment.of(script, dim).stop(dim))
        .oncePerTick(script.chunk.name(), dim -> hook(script, dim, "on_tick", (double) dim.tick()))
        .admit(
            (dim, entity, source) -> admission(hook(script, dim, "admit", entity, toLua(source))))
        .onArrival((dim, entity, source) -> hook(script, dim, "on_arrival", entity, toLua(source)))
        .onReturn(
            (dim, entity, refusal) ->
                hook(
                    script,
                    dim,
                    "on_return",
                    entity,
                    toLua(refusal.reason()),
                    toLua(refusal.destination())))
        .onMessage(
            LuaMessage.class,
            (dim, message) ->
                ScriptAttachment.of(script, dim)
                    .message(dim, "on_message", message.name(), Literal.read(message.data())))
        .onJob(
            LuaTask.class,
            (dim, task, outcome) ->
                ScriptAttachment.of(script, dim)
                    .namedHook(dim, "on_job", task.name(), of(outcome, task.data())))
        .onOutcome(
            LuaCommand.class,
            (dim, command, outcome) ->
                commandEnded(ScriptAttachment.of(script, dim), dim, command, outcome));
  }

  private static @Nullable Object hook(
      ScriptDef script, Dimension dimension, String key, Object... arguments) {
    return ScriptAttachment.of(script, dimension).hook(dimension, key, arguments);
  }

  private static void commandEnded(
      ScriptAttachment state, Dimension dimension, LuaCommand command, Outcome<LuaValue> outcome) {
    String key = "on_outcome:" + command.name();
    if (!outcome.succeeded() && !state.hasHook(dimension, key)) {
      state.log("command %s failed: %s".formatted(Names.quote(command.name()), outcome.reason()));
    }
    state.hook(dimension, key, of(outcome, command.data()));
  }

  /**
   * The arguments of an outcome's hook: the result, the error, and the data it was started with.
   */
  private static @Nullable Object[] of(Outcome<LuaValue> outcome, LuaValue data) {
    return outcome.succeeded()
        ? new @Nullable Object[] {Literal.read(outcome.result()), null, Literal.read(data)}
        : new @Nullable Object[] {null, toLua(outcome.reason()), Literal.read(data)};
  }

  private static Admission admission(@Nullable Object refusal) {
    return refusal instanceof String reason
        ? Admission.refuse(LuaStrings.toJava(reason))
        : Admission.ADMIT;
  }
}
