package dev.orrery.lua.internal.script;

import dev.orrery.Model;
import dev.orrery.Residents;
import dev.orrery.TimerId;
import dev.orrery.World;
import dev.orrery.internal.base.Ids;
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
import dev.orrery.lua.internal.value.CompiledFunction;
import dev.orrery.lua.internal.value.JavaValues;
import dev.orrery.lua.internal.value.Literal;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a world's Lua commands. Each runs like a job, with nothing left from any other, since no log
 * could undo a change to Lua's own state.
 */
public final class LuaCommandRunner implements LuaService.CommandRunner {
  private final LuaService service;
  private final ModelIndex index;
  private final ReusableSandbox sandbox;
  private @Nullable World current;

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
    return ((LuaCommandRunner)
            service.commands(() -> new LuaCommandRunner(service, internals.model())))
        .run(world, internals, command);
  }

  @Override
  public void close() {
    sandbox.close();
  }

  private LuaValue run(World world, WorldInternals internals, LuaCommand command) {
    CompiledFunction code =
        service.engine.command(command.name()).apply(service.library.settings.dialect());
    CallContext context =
        new CallContext(
            () -> world.random(CallContext.STREAM),
            () -> false,
            internals.limiter(),
            internals.ordinal());
    current = world;
    try {
      List<@Nullable Object> results =
          sandbox.run(context, code, Collections.singletonList(Data.of(command.data())), false);
      return Literal.valueOf(results.isEmpty() ? null : results.get(0), "the result");
    } finally {
      current = null;
    }
  }

  private World world() {
    if (current == null) {
      throw new IllegalStateException("only a command can use the world");
    }
    return current;
  }

  private void register(Sandbox lua) {
    SharedFunctions.register(lua, "world", this::world, () -> index);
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
        call -> call.push(JavaValues.toLua(world().dimensionNames(), "the names")));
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
        call ->
            world().send(dimension(call), new LuaMessage(Data.nameAt(call, 2), Data.at(call, 3))));
    lua.register(
        "world.emit", call -> world().emit(new LuaEvent(Data.nameAt(call, 1), Data.at(call, 2))));
    lua.register("world.set_timer", this::setTimer);
    lua.register(
        "world.cancel_timer",
        call -> call.push(world().cancelTimer(new TimerId(Data.idAt(call, 1)))));
    new WorldEntities(this::world).register(lua);
  }

  private void removeDimension(HostCall call) {
    world()
        .removeDimension(
            dimension(call),
            call.isNil(2) ? Residents.none() : Residents.moveTo(call.text(2, "the destination")));
  }

  private void setTimer(HostCall call) {
    String name = Data.nameAt(call, 2);
    service.engine.requireCommand(name);
    TimerId id =
        world().setTimer(call.whole(1, "the delay"), new LuaCommand(name, Data.at(call, 3)));
    call.push(Ids.format(id.value()));
  }

  private static String dimension(HostCall call) {
    return call.text(1, "the dimension");
  }
}
