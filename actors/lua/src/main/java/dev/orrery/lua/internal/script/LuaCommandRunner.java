package dev.orrery.lua.internal.script;

import dev.orrery.EntityId;
import dev.orrery.Model;
import dev.orrery.Refusal;
import dev.orrery.Residents;
import dev.orrery.TimerId;
import dev.orrery.World;
import dev.orrery.internal.base.Ids;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.job.WorldInternals;
import dev.orrery.lua.LuaCommand;
import dev.orrery.lua.LuaEvent;
import dev.orrery.lua.LuaMessage;
import dev.orrery.lua.LuaValue;
import dev.orrery.lua.internal.job.LuaService;
import dev.orrery.lua.internal.job.ReusableSandbox;
import dev.orrery.lua.internal.sandbox.CallContext;
import dev.orrery.lua.internal.sandbox.HostCall;
import dev.orrery.lua.internal.sandbox.Sandbox;
import dev.orrery.lua.internal.script.EntityAccess.Verb;
import dev.orrery.lua.internal.value.CompiledFunction;
import dev.orrery.lua.internal.value.JavaToLua;
import dev.orrery.lua.internal.value.Literal;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Runs a world's Lua commands. Each runs like a job, with nothing left from any other, since the
 * undo log cannot undo a change to Lua's own state.
 */
public final class LuaCommandRunner implements LuaService.Part {
  private final LuaService service;
  private final ModelIndex index;
  private final ReusableSandbox sandbox;
  private @Nullable World current;

  /** The script of the command that is running. */
  private @Nullable ScriptDef script;

  private LuaCommandRunner(LuaService service, Model model) {
    this.service = service;
    index = new ModelIndex(model, service.engine);
    sandbox =
        new ReusableSandbox(
            service.library, service.library.settings.script(), service.preloads, this::register);
  }

  public static LuaValue run(World world, LuaCommand command) {
    WorldInternals internals = (WorldInternals) world;
    LuaService service = internals.service(LuaService.class);
    return service
        .part(LuaCommandRunner.class, () -> new LuaCommandRunner(service, internals.model()))
        .run(world, internals, command);
  }

  @Override
  public void close() {
    sandbox.close();
  }

  private LuaValue run(World world, WorldInternals internals, LuaCommand command) {
    ModSet mods = ModSet.of(service.engine);
    ModDef mod = mods == null ? null : mods.ownerOf(command.name());
    ScriptDef own =
        mod == null ? (ScriptDef) service.engine.scriptOf(command.name()) : mod.requireOn(world);
    CompiledFunction code =
        Names.find(
            "command",
            mod == null ? command.name() : mod.unqualified(command.name()),
            own.declaration(service.library.settings.dialect()).commands());
    CallContext context =
        new CallContext(
            () -> world.random(CallContext.STREAM),
            () -> false,
            internals.limiter(),
            internals.ordinal());
    current = world;
    script = own;
    try {
      List<@Nullable Object> results =
          sandbox.run(
              context,
              List.of(own.folder),
              code,
              Collections.singletonList(Literal.read(command.data())),
              false);
      return Literal.valueOf(results.isEmpty() ? null : results.get(0), "the result");
    } finally {
      current = null;
      script = null;
    }
  }

  private World world() {
    if (current == null) {
      throw new IllegalStateException("only a command can use the world");
    }
    return current;
  }

  private void register(Sandbox lua) {
    new SharedFunctions(this::world, () -> index).register(lua, "world");
    lua.register(
        "world.set_shared",
        call ->
            FieldValues.write(
                world().shared(), index.sharedAt(call, 1), call.value(2, "the value")));
    lua.register(
        "world.add_objective", call -> world().addObjective(call.text(1, "the objective")));
    lua.register(
        "world.remove_objective", call -> world().removeObjective(call.text(1, "the objective")));
    lua.register(
        "world.dimensions",
        call -> call.push(JavaToLua.convert(world().dimensionNames(), "the names")));
    lua.register(
        "world.add_dimension",
        call ->
            world()
                .addDimension(
                    dimension(call), call.isNil(2) ? ScriptDef.TYPE : call.text(2, "the type")));
    lua.register("world.remove_dimension", this::removeDimension);
    lua.register("world.end_quarantine", call -> call.push(world().endQuarantine(dimension(call))));
    lua.register(
        "world.send",
        call -> world().send(dimension(call), new LuaMessage(call.name(2), call.data(3))));
    lua.register("world.emit", call -> world().emit(new LuaEvent(call.name(1), call.data(2))));
    lua.register("world.set_timer", this::setTimer);
    lua.register(
        "world.cancel_timer", call -> call.push(world().cancelTimer(new TimerId(call.id(1)))));
    registerEntityFunctions(lua);
  }

  /**
   * Registers the functions on entities. A command has only ids, since entities are on any node.
   */
  private void registerEntityFunctions(Sandbox lua) {
    lua.register("world.locate", call -> call.pushText(world().locate(entity(call)).orElse(null)));
    lua.register("world.teleport", this::teleport);
    lua.register(
        "world.get", call -> call.push(access(call, Verb.GET, call.text(2, "the field"), null)));
    lua.register(
        "world.set",
        call -> {
          String name = call.text(2, "the field");
          access(call, Verb.SET, name, call.value(3, name));
        });
    lua.register("world.move_to", this::move);
    lua.register("world.remove", call -> access(call, Verb.REMOVE, "", null));
  }

  /** Lua's {@code world.move_to(id, space, x, y[, z])}. */
  private void move(HostCall call) {
    Object point = JavaToLua.convert(SpaceFunctions.coordinates(call), "the position");
    access(call, Verb.MOVE, index.spaceAt(call, 2).name(), point);
  }

  private void teleport(HostCall call) {
    Optional<Refusal> refusal = world().teleport(entity(call), call.text(2, "the destination"));
    call.push(refusal.isEmpty());
    call.pushText(refusal.map(Refusal::reason).orElse(null));
  }

  private @Nullable Object access(HostCall call, Verb verb, String field, @Nullable Object value) {
    EntityId id = entity(call);
    // A script may catch this error, whereas a nested command that fails takes the rest with it.
    if (world().locate(id).isEmpty()) {
      throw new IllegalArgumentException("there is no entity " + id + " in the world");
    }
    return Literal.read(
        world().run(new EntityAccess(id, verb, field, Literal.valueOf(value, field))));
  }

  private void removeDimension(HostCall call) {
    world()
        .removeDimension(
            dimension(call),
            call.isNil(2) ? Residents.none() : Residents.moveTo(call.text(2, "the destination")));
  }

  private void setTimer(HostCall call) {
    String name = Objects.requireNonNull(script).commandNamed(call.name(2));
    TimerId id = world().setTimer(call.whole(1, "the delay"), new LuaCommand(name, call.data(3)));
    call.push(Ids.format(id.value()));
  }

  private static EntityId entity(HostCall call) {
    return new EntityId(call.id(1));
  }

  private static String dimension(HostCall call) {
    return call.text(1, "the dimension");
  }
}
