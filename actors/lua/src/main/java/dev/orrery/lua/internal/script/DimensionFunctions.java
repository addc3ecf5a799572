package dev.orrery.lua.internal.script;

import dev.orrery.Dimension;
import dev.orrery.DoubleGrid;
import dev.orrery.DoubleLayer;
import dev.orrery.Field;
import dev.orrery.Grid;
import dev.orrery.IntGrid;
import dev.orrery.IntLayer;
import dev.orrery.Layer;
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
    lua.register("dim.cell", this::readCell);
    lua.register("dim.set_cell", this::writeCell);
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
    String name = call.name(1);
    context.engine.requireCommand(name);
    dimension.submit(new LuaCommand(name, call.data(2)));
  }

  private void setTimer(HostCall call) {
    TimerId id =
        dim().setTimer(call.whole(1, "the delay"), new LuaTimer(call.name(2), call.data(3)));
    call.push(Ids.format(id.value()));
  }

  private Field variable(HostCall call) {
    String name = call.text(1, "the name");
    return ModelIndex.named("variable", name, model().variablesOf(dim().type()));
  }

  /** Lua's {@code dim.cell(layer, x, y[, z])}. */
  private void readCell(HostCall call) {
    Grid grid = grid(call);
    int x = call.integer(2, "x");
    int y = call.integer(3, "y");
    if (call.isNil(4)) {
      call.pushNumber(
          grid instanceof IntGrid ints ? ints.get(x, y) : ((DoubleGrid) grid).get(x, y));
    } else {
      int z = call.integer(4, "z");
      call.pushNumber(
          grid instanceof IntGrid ints ? ints.get(x, y, z) : ((DoubleGrid) grid).get(x, y, z));
    }
  }

  /** Lua's {@code dim.set_cell(layer, x, y[, z], value)}. */
  private void writeCell(HostCall call) {
    Grid grid = grid(call);
    int x = call.integer(2, "x");
    int y = call.integer(3, "y");
    if (grid instanceof IntGrid ints && call.count() < 5) {
      ints.set(x, y, call.integer(4, "the value"));
    } else if (grid instanceof IntGrid ints) {
      ints.set(x, y, call.integer(4, "z"), call.integer(5, "the value"));
    } else if (call.count() < 5) {
      ((DoubleGrid) grid).set(x, y, call.number(4, "the value"));
    } else {
      ((DoubleGrid) grid).set(x, y, call.integer(4, "z"), call.number(5, "the value"));
    }
  }

  private Grid grid(HostCall call) {
    Dimension dimension = dim();
    Layer layer = model().layerOf(dimension.type(), call.text(1, "the layer"));
    return layer instanceof IntLayer ints
        ? dimension.layer(ints)
        : dimension.layer((DoubleLayer) layer);
  }
}
