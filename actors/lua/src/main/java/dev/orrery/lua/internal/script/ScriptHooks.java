package dev.orrery.lua.internal.script;

import static dev.orrery.lua.internal.value.LuaStrings.toLua;

import dev.orrery.Admission;
import dev.orrery.Dimension;
import dev.orrery.DimensionBuilder;
import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.job.Extension.NoAddresseeException;
import dev.orrery.internal.model.ModelBuilder;
import dev.orrery.lua.LuaCommand;
import dev.orrery.lua.LuaEvent;
import dev.orrery.lua.LuaMessage;
import dev.orrery.lua.LuaRequest;
import dev.orrery.lua.internal.job.EngineDef;
import dev.orrery.lua.internal.job.LuaTask;
import dev.orrery.lua.internal.value.Literal;
import dev.orrery.lua.internal.value.LuaStrings;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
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
            (dim, entity, timer) ->
                routerIn(engine, dim, IllegalStateException::new).timer(dim, entity, timer))
        .onEntityRequest(
            LuaRequest.class,
            (dim, entity, request) ->
                routerIn(engine, dim, NoAddresseeException::new)
                    .request(dim, "on_entity_request", entity, request))
        .onEntityMessage(
            LuaMessage.class,
            (dim, entity, message) ->
                routerIn(engine, dim, NoAddresseeException::new)
                    .message(
                        dim,
                        "on_entity_message",
                        message.name(),
                        entity,
                        Literal.read(message.data())));
  }

  public static void attach(ScriptDef script, DimensionBuilder type) {
    script.addTo(ModelBuilder.of(type));
    ScriptRouter router = new ScriptRouter.ToScript(dim -> ScriptAttachment.of(script, dim));
    route(type, router, script.chunk.name());
    routeEnds(type, router, script.declaration().ends());
    type.storages(script.storage)
        .oncePerTick(script.chunk.name(), dim -> router.hook(dim, "on_tick", (double) dim.tick()))
        .onJob(
            LuaTask.class,
            (dim, task, outcome) ->
                ScriptAttachment.of(script, dim).jobEnded(dim, task.name(), task.data(), outcome));
  }

  /** Adds the hooks that a script and mods have alike, which is all but ticks and jobs. */
  static void route(DimensionBuilder type, ScriptRouter to, String what) {
    try {
      type.onTimer(LuaTimer.class, (dim, timer) -> to.timer(dim, null, timer));
    } catch (IllegalArgumentException taken) {
      throw new IllegalArgumentException(
          "cannot attach " + what + ": a type of dimension takes one script, or else mods", taken);
    }
    type.onCreate(dim -> to.hook(dim, "on_create"))
        .onStart(to::start)
        .onStop(to::stop)
        .admit((dim, entity, source) -> admission(to.hook(dim, "admit", entity, toLua(source))))
        .onArrival((dim, entity, source) -> to.hook(dim, "on_arrival", entity, toLua(source)))
        .onReturn(
            (dim, entity, refusal) ->
                to.hook(
                    dim,
                    "on_return",
                    entity,
                    toLua(refusal.reason()),
                    toLua(refusal.destination())))
        .onMessage(
            LuaMessage.class,
            (dim, message) ->
                to.message(dim, "on_message", message.name(), Literal.read(message.data())))
        .onRequest(LuaRequest.class, (dim, request) -> to.request(dim, "on_request", null, request))
        .onOutcome(LuaCommand.class, to::commandEnded);
  }

  /** Takes the ends of those kinds to the Lua code of one type of dimension. */
  static void routeEnds(DimensionBuilder type, ScriptRouter to, List<String> kinds) {
    ModelBuilder model = ModelBuilder.of(type);
    String typeName = ModelBuilder.nameOf(type);
    for (String name : kinds) {
      Kind kind = model.kind(name);
      if (kind == null) {
        throw new IllegalArgumentException(
            "orrery.declare lists %s under ends, but the model has no such kind yet"
                .formatted(Names.quote(name)));
      }
      model.onEntityEnd(
          kind,
          (dim, entity, cause) -> {
            if (dim.type().equals(typeName)) {
              to.hook(dim, "on_entity_end:" + name, entity, cause.name().toLowerCase(Locale.ROOT));
            }
          });
    }
  }

  /** For the dimension that an entity is in. If that has no Lua code, it throws the refusal. */
  private static ScriptRouter routerIn(
      EngineDef engine, Dimension dimension, Function<String, RuntimeException> refusal) {
    ModSet mods = ModSet.of(engine);
    return mods != null && mods.areIn(dimension, dimension.name())
        ? mods.router
        : new ScriptRouter.ToScript(dim -> ScriptAttachment.of(dim, refusal));
  }

  private static Admission admission(@Nullable Object refusal) {
    return refusal instanceof String reason
        ? Admission.refuse(LuaStrings.toJava(reason))
        : Admission.ADMIT;
  }
}
