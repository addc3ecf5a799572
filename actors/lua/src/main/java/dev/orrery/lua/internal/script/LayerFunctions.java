package dev.orrery.lua.internal.script;

import dev.orrery.Box;
import dev.orrery.Dimension;
import dev.orrery.DoubleGrid;
import dev.orrery.DoubleLayer;
import dev.orrery.Grid;
import dev.orrery.IntGrid;
import dev.orrery.IntLayer;
import dev.orrery.Layer;
import dev.orrery.Region;
import dev.orrery.internal.job.WorldInternals;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.lua.internal.sandbox.HostCall;
import dev.orrery.lua.internal.sandbox.Sandbox;
import dev.orrery.lua.internal.value.JavaToLua;
import dev.orrery.lua.internal.value.LuaTable;
import dev.orrery.lua.internal.value.LuaToJava;
import java.util.function.Supplier;

/** The functions of {@code dim} on layers, which scripts and generators both have. */
record LayerFunctions(Supplier<Dimension> dimension) {
  void register(Sandbox lua) {
    lua.register("dim.cell", this::readCell);
    lua.register("dim.set_cell", this::writeCell);
    lua.register("dim.region", this::readRegion);
    lua.register("dim.set_region", call -> grid(call).write(second(call, Region.class, "region")));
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

  /** Lua's {@code dim.region(layer, box)}. */
  private void readRegion(HostCall call) {
    Grid grid = grid(call);
    Box box = second(call, Box.class, "box");
    double cells =
        (box.maxX() + 1.0 - box.minX())
            * (box.maxY() + 1.0 - box.minY())
            * (box.maxZ() + 1.0 - box.minZ());
    if (cells * LuaTable.VALUE_BYTES > call.limits().dataBytes()) {
      throw new IllegalArgumentException("the box is too large (orrery.lua.data-limit)");
    }
    call.charge((long) cells);
    call.push(JavaToLua.convert(grid.read(box), "region"));
  }

  private static <T> T second(HostCall call, Class<T> type, String name) {
    Object value = LuaToJava.convert(call.value(2, name), type, name);
    if (value == null) {
      throw new IllegalArgumentException("the " + name + " is nil");
    }
    return type.cast(value);
  }

  private Grid grid(HostCall call) {
    Dimension dim = dimension.get();
    ModelDef model = (ModelDef) ((WorldInternals) dim).model();
    Layer layer = model.layerOf(dim.type(), call.text(1, "the layer"));
    return layer instanceof IntLayer ints ? dim.layer(ints) : dim.layer((DoubleLayer) layer);
  }
}
