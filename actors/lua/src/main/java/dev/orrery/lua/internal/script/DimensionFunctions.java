package dev.orrery.lua.internal.script;

import dev.orrery.Dimension;
import dev.orrery.Field;
import dev.orrery.TimerId;
import dev.orrery.internal.base.Ids;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.lua.LuaCommand;
import dev.orrery.lua.LuaEvent;
import dev.orrery.lua.LuaMessage;
import dev.orrery.lua.internal.sandbox.HostCall;
import dev.orrery.lua.internal.sandbox.Sandbox;
import dev.orrery.lua.internal.value.JavaToLua;

/** The functions of {@code dim} that need no entity. */
record DimensionFunctions(ScriptContext context) {
  void register(Sandbox lua) {
    new SharedFunctions(context::dimension, context::index).register(lua, "dim");
    lua.register("dim.name", call -> call.pushText(dim().name()));
    lua.register(
        "dim.dimensions",
        call -> call.push(JavaToLua.convert(dim().dimensionNames(), "the names")));
    lua.register(
        "dim.count", call -> call.pushNumber(dim().count(context.index().queryAt(call, 1))));
    lua.register(
        "dim.variable", call -> call.push(FieldValues.read(dim().variables(), variable(call))));
    lua.register(
        "dim.set_variable",
        call -> FieldValues.write(dim().variables(), variable(call), call.value(2, "the value")));
    new LayerFunctions(context::dimension).register(lua);
    lua.register(
        "dim.send",
        call ->
            dim().send(call.text(1, "the dimension"), new LuaMessage(call.name(2), call.data(3))));
    lua.register("dim.emit", call -> dim().emit(new LuaEvent(call.name(1), call.data(2))));
    lua.register("dim.submit", this::submit);
    lua.register("dim.sleep", call -> dim().sleep());
    lua.define("set_timer", this::setTimer);
    lua.register("dim.cancel_timer", call -> call.push(dim().cancelTimer(new TimerId(call.id(1)))));
  }

  private Dimension dim() {
    return context.dimension();
  }

  private ModelDef model() {
    return (ModelDef) context.internals().model();
  }

  private void submit(HostCall call) {
    Dimension dimension = dim();
    String name = context.script.commandNamed(call.name(1));
    dimension.submit(new LuaCommand(name, call.data(2)));
  }

  private void setTimer(HostCall call) {
    TimerId id =
        dim()
            .setTimer(
                call.whole(1, "the delay"),
                new LuaTimer(context.script.qualified(call.name(2)), call.data(3)));
    call.push(Ids.format(id.value()));
  }

  private Field variable(HostCall call) {
    String name = call.text(1, "the name");
    return ModelIndex.named("variable", name, model().variablesOf(dim().type()));
  }
}
