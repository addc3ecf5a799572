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
import dev.orrery.lua.internal.job.Workbench;
import dev.orrery.lua.internal.state.Call;
import dev.orrery.lua.internal.state.Occasion;
import dev.orrery.lua.internal.state.Sandbox;
import dev.orrery.lua.internal.value.Code;
import dev.orrery.lua.internal.value.JavaValues;
import dev.orrery.lua.internal.value.Literal;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a world's Lua commands. Each runs like a job, with nothing left from any other, since no log
 * could undo a change to Lua's own state.
 */
public final class CommandBench implements LuaService.Bench {
  private final LuaService service;
  private final Lexicon lexicon;
  private final Workbench bench;
  private @Nullable World current;

  private CommandBench(LuaService service, Model model) {
    this.service = service;
    lexicon = new Lexicon(model, service.engine);
    bench =
        new Workbench(
            service.library, service.library.settings.script(), service.preloads, this::offer);
  }

  public static LuaValue run(World world, LuaCommand command) {
    WorldInternals inside = (WorldInternals) world;
    LuaService service = inside.service(LuaService.class);
    return ((CommandBench) service.commands(() -> new CommandBench(service, inside.model())))
        .run(world, inside, command);
  }

  @Override
  public void close() {
    bench.close();
  }

  private LuaValue run(World world, WorldInternals inside, LuaCommand command) {
    Code code = service.engine.command(command.name()).apply(service.library.settings.dialect());
    Occasion occasion =
        new Occasion(
            () -> world.random(Occasion.STREAM), () -> false, inside.limiter(), inside.ordinal());
    current = world;
    try {
      List<@Nullable Object> results =
          bench.run(occasion, code, Collections.singletonList(Data.of(command.data())), false);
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

  private void offer(Sandbox lua) {
    SharedFunctions.offer(lua, "world", this::world, () -> lexicon);
    lua.offer(
        "world.set_shared",
        call ->
            FieldValues.write(
                world().shared(), lexicon.sharedAt(call, 1), call.value(2, "the value")));
    lua.offer("world.add_objective", call -> world().addObjective(call.text(1, "the objective")));
    lua.offer(
        "world.remove_objective", call -> world().removeObjective(call.text(1, "the objective")));
    lua.offer(
        "world.dimensions",
        call -> call.give(JavaValues.toLua(world().dimensionNames(), "the names")));
    lua.offer(
        "world.add_dimension",
        call ->
            world()
                .addDimension(
                    dimension(call), call.isNil(2) ? ScriptDef.TYPE : call.text(2, "the type")));
    lua.offer("world.remove_dimension", this::removeDimension);
    lua.offer("world.end_quarantine", call -> call.give(world().endQuarantine(dimension(call))));
    lua.offer(
        "world.send",
        call ->
            world().send(dimension(call), new LuaMessage(Data.nameAt(call, 2), Data.at(call, 3))));
    lua.offer(
        "world.emit", call -> world().emit(new LuaEvent(Data.nameAt(call, 1), Data.at(call, 2))));
    lua.offer("world.set_timer", this::setTimer);
    lua.offer(
        "world.cancel_timer",
        call -> call.give(world().cancelTimer(new TimerId(Data.idAt(call, 1)))));
    new WorldEntities(this::world).offer(lua);
  }

  private void removeDimension(Call call) {
    world()
        .removeDimension(
            dimension(call),
            call.isNil(2) ? Residents.none() : Residents.moveTo(call.text(2, "the destination")));
  }

  private void setTimer(Call call) {
    String name = Data.nameAt(call, 2);
    service.engine.requireCommand(name);
    TimerId id =
        world().setTimer(call.whole(1, "the delay"), new LuaCommand(name, Data.at(call, 3)));
    call.give(Ids.format(id.value()));
  }

  private static String dimension(Call call) {
    return call.text(1, "the dimension");
  }
}
