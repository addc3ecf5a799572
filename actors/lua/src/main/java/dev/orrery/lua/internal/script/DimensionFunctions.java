package dev.orrery.lua.internal.script;

import dev.orrery.Dimension;
import dev.orrery.DoubleGrid;
import dev.orrery.Field;
import dev.orrery.Grid;
import dev.orrery.IntGrid;
import dev.orrery.TimerId;
import dev.orrery.internal.base.Ids;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.layer.CellType;
import dev.orrery.internal.layer.LayerDef;
import dev.orrery.internal.layer.LayerSpec;
import dev.orrery.internal.model.TypeDef;
import dev.orrery.lua.LuaCommand;
import dev.orrery.lua.LuaEvent;
import dev.orrery.lua.LuaMessage;
import dev.orrery.lua.internal.sandbox.HostCall;
import dev.orrery.lua.internal.sandbox.Sandbox;
import dev.orrery.lua.internal.value.JavaValues;
import java.util.List;
import java.util.function.Supplier;

/** The functions of {@code dim} that need no entity. */
record DimensionFunctions(ScriptDef script, HookContext context, Supplier<ModelIndex> index) {
  void register(Sandbox lua) {
    SharedFunctions.register(lua, "dim", context::dimension, index);
    lua.register("dim.name", call -> call.pushText(dim().name()));
    lua.register(
        "dim.dimensions", call -> call.push(JavaValues.toLua(dim().dimensionNames(), "the names")));
    lua.register("dim.count", call -> call.pushNumber(dim().count(index.get().queryAt(call, 1))));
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
            dim()
                .send(
                    call.text(1, "the dimension"),
                    new LuaMessage(Data.nameAt(call, 2), Data.at(call, 3))));
    lua.register(
        "dim.emit", call -> dim().emit(new LuaEvent(Data.nameAt(call, 1), Data.at(call, 2))));
    lua.register("dim.submit", this::submit);
    lua.register("dim.sleep", call -> dim().sleep());
    lua.define("set_timer", this::setTimer);
    lua.register(
        "dim.cancel_timer", call -> call.push(dim().cancelTimer(new TimerId(Data.idAt(call, 1)))));
  }

  private Dimension dim() {
    return context.dimension();
  }

  private void submit(HostCall call) {
    Dimension dimension = dim();
    String name = Data.nameAt(call, 1);
    script.engine.requireCommand(name);
    dimension.submit(new LuaCommand(name, Data.at(call, 2)));
  }

  private void setTimer(HostCall call) {
    TimerId id =
        dim()
            .setTimer(
                call.whole(1, "the delay"), new LuaTimer(Data.nameAt(call, 2), Data.at(call, 3)));
    call.push(Ids.format(id.value()));
  }

  private TypeDef type() {
    return index.get().model.type(dim().type());
  }

  private Field variable(HostCall call) {
    return ModelIndex.named("variable", call.text(1, "the name"), type().variables().fields());
  }

  /** Takes the layer, x, y and perhaps z. */
  private void readCell(HostCall call) {
    Grid grid = grid(call);
    int x = call.count(2, "x");
    int y = call.count(3, "y");
    if (call.isNil(4)) {
      call.pushNumber(
          grid instanceof IntGrid ints ? ints.get(x, y) : ((DoubleGrid) grid).get(x, y));
    } else {
      int z = call.count(4, "z");
      call.pushNumber(
          grid instanceof IntGrid ints ? ints.get(x, y, z) : ((DoubleGrid) grid).get(x, y, z));
    }
  }

  /** Takes the same, and then the value. */
  private void writeCell(HostCall call) {
    Grid grid = grid(call);
    int x = call.count(2, "x");
    int y = call.count(3, "y");
    if (grid instanceof IntGrid ints && call.count() < 5) {
      ints.set(x, y, call.count(4, "the value"));
    } else if (grid instanceof IntGrid ints) {
      ints.set(x, y, call.count(4, "z"), call.count(5, "the value"));
    } else if (call.count() < 5) {
      ((DoubleGrid) grid).set(x, y, call.number(4, "the value"));
    } else {
      ((DoubleGrid) grid).set(x, y, call.count(4, "z"), call.number(5, "the value"));
    }
  }

  private Grid grid(HostCall call) {
    List<LayerSpec> layers = type().layers();
    String name = call.text(1, "the layer");
    for (LayerSpec spec : layers) {
      if (spec.name().equals(name)) {
        return spec.type() == CellType.FLOAT || spec.type() == CellType.DOUBLE
            ? dim().layer(new LayerDef.OfDoubles(spec))
            : dim().layer(new LayerDef.OfInts(spec));
      }
    }
    throw Names.unknown("layer", name, layers.stream().map(LayerSpec::name).toList());
  }
}
