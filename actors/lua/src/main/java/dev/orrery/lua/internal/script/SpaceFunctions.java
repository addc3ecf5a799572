package dev.orrery.lua.internal.script;

import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.Query;
import dev.orrery.internal.base.Names;
import dev.orrery.lua.internal.sandbox.HostCall;
import dev.orrery.lua.internal.sandbox.Sandbox;
import dev.orrery.lua.internal.sandbox.Sandbox.HostFunction;
import dev.orrery.lua.internal.value.LuaNumbers;
import dev.orrery.lua.internal.value.LuaTable;
import dev.orrery.space.Cell;
import dev.orrery.space.Contacts;
import dev.orrery.space.ContinuousSpace;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Neighbourhood;
import dev.orrery.space.Neighbours;
import dev.orrery.space.Network;
import dev.orrery.space.Occupants;
import java.util.List;

/**
 * The host functions of {@code spaces.lua}. Each takes an entity or a point, then a space's name,
 * and then the rest.
 */
record SpaceFunctions(ScriptContext context) {
  void register(Sandbox lua) {
    define(lua, "move_to", call -> moveTo(space(call), entity(call), coordinates(call)));
    define(lua, "move_by", this::moveBy);
    define(lua, "unplace", this::unplace);
    define(lua, "position", this::position);
    define(lua, "distance", this::distance);
    define(lua, "within", call -> context.pushAll(call, within(call)));
    define(lua, "nearest", call -> context.pushAll(call, nearest(call)));
    define(lua, "connect", this::connect);
    define(
        lua, "disconnect", call -> call.push(network(call).disconnect(entity(call), other(call))));
    define(lua, "weight", this::weight);
    define(lua, "neighbours", call -> context.pushAll(call, contacts(call).of(entity(call))));
    define(
        lua, "leading_to", call -> context.pushAll(call, contacts(call).leadingTo(entity(call))));
    lua.install("spaces");
  }

  /** The kernel's errors advise Java's {@code moveTo}. */
  static RuntimeException inLuaTerms(RuntimeException error) {
    String message = String.valueOf(error.getMessage());
    return message.contains(" moveTo")
        ? new IllegalArgumentException(message.replace(" moveTo", " move_to"), error)
        : error;
  }

  /** The arguments x, y and perhaps z, from the third on. */
  static double[] coordinates(HostCall call) {
    double x = call.number(3, "x");
    double y = call.number(4, "y");
    return call.isNil(5) ? new double[] {x, y} : new double[] {x, y, call.number(5, "z")};
  }

  static void moveTo(Field space, Entity entity, double[] to) {
    if (space instanceof GridSpace grid) {
      grid.moveTo(entity, cellOf(to));
    } else if (to.length == 2) {
      continuous(space).moveTo(entity, to[0], to[1]);
    } else {
      continuous(space).moveTo(entity, to[0], to[1], to[2]);
    }
  }

  private static void define(Sandbox lua, String name, HostFunction function) {
    lua.define(
        name,
        call -> {
          try {
            function.run(call);
          } catch (IllegalStateException e) {
            throw inLuaTerms(e);
          }
        });
  }

  private void moveBy(HostCall call) {
    Field space = space(call);
    double[] by = coordinates(call);
    if (space instanceof GridSpace grid) {
      Cell offset = cellOf(by);
      grid.moveBy(entity(call), offset.x(), offset.y());
    } else if (by.length == 2) {
      continuous(space).moveBy(entity(call), by[0], by[1]);
    } else {
      continuous(space).moveBy(entity(call), by[0], by[1], by[2]);
    }
  }

  private void unplace(HostCall call) {
    Field space = space(call);
    if (space instanceof GridSpace grid) {
      grid.unplace(entity(call));
    } else {
      continuous(space).unplace(entity(call));
    }
  }

  private void position(HostCall call) {
    Field space = space(call);
    Entity entity = entity(call);
    if (!(space instanceof GridSpace grid
        ? grid.isPlaced(entity)
        : continuous(space).isPlaced(entity))) {
      call.push(null);
    } else if (space instanceof GridSpace grid) {
      call.pushNumber(entity.get(grid.x()));
      call.pushNumber(entity.get(grid.y()));
    } else {
      ContinuousSpace points = continuous(space);
      call.pushNumber(entity.get(points.x()));
      call.pushNumber(entity.get(points.y()));
      String z = space.name() + ".z";
      if (entity.kind().fields().stream().anyMatch(field -> field.name().equals(z))) {
        call.pushNumber(entity.get(points.z()));
      }
    }
  }

  /** On a grid it is the larger of the two offsets, as for {@link #within}. */
  private void distance(HostCall call) {
    Field space = space(call);
    Entity from = entity(call);
    if (space instanceof GridSpace grid) {
      Cell to = grid.cellOf(other(call));
      call.pushNumber(Math.max(Math.abs(grid.dx(from, to.x())), Math.abs(grid.dy(from, to.y()))));
    } else {
      call.pushNumber(continuous(space).distance(from, other(call)));
    }
  }

  private List<Entity> within(HostCall call) {
    Field space = space(call);
    double[] point = point(call);
    if (space instanceof GridSpace grid) {
      Occupants search = grid.search(context.dimension(), among(call, 4));
      Neighbourhood near = Neighbourhood.moore(call.integer(3, "the radius"));
      return point.length == 0
          ? search.around(entity(call), near)
          : search.around(cellOf(point), near);
    }
    Neighbours search = continuous(space).search(context.dimension(), among(call, 4));
    double radius = call.number(3, "the radius");
    return switch (point.length) {
      case 0 -> search.within(entity(call), radius);
      case 2 -> search.within(point[0], point[1], radius);
      default -> search.within(point[0], point[1], point[2], radius);
    };
  }

  private List<Entity> nearest(HostCall call) {
    Field space = space(call);
    if (space instanceof GridSpace) {
      throw new IllegalArgumentException(Names.quote(space.name()) + " is a grid; use dim.within");
    }
    Neighbours search = continuous(space).search(context.dimension(), among(call, 4));
    int count = call.integer(3, "the count");
    double[] point = point(call);
    return switch (point.length) {
      case 0 -> search.nearest(entity(call), count);
      case 2 -> search.nearest(point[0], point[1], count);
      default -> search.nearest(point[0], point[1], point[2], count);
    };
  }

  private void connect(HostCall call) {
    double weight = call.isNil(4) ? 1 : call.number(4, "the weight");
    network(call).connect(entity(call), other(call), weight);
  }

  private void weight(HostCall call) {
    Network network = network(call);
    boolean hasEdge = network.isConnected(entity(call), other(call));
    call.push(hasEdge ? (Object) network.weight(entity(call), other(call)) : null);
  }

  private Contacts contacts(HostCall call) {
    return network(call).search(context.dimension(), among(call, 3));
  }

  /** The kind that a search is for, or else all kinds in the space. */
  private Query among(HostCall call, int argument) {
    return call.isNil(argument)
        ? Query.having(space(call))
        : context.index().kindAt(call, argument);
  }

  /** The coordinates of a search's centre. It has none if it is an entity. */
  private static double[] point(HostCall call) {
    if (!(call.value(1, "the centre") instanceof LuaTable table)) {
      return new double[0];
    }
    Object depth = table.get("z");
    if (table.get("x") instanceof Double x && table.get("y") instanceof Double y) {
      if (depth == null) {
        return new double[] {x, y};
      } else if (depth instanceof Double z) {
        return new double[] {x, y, z};
      }
    }
    throw new IllegalArgumentException(
        "the centre is an entity, or a point such as {x = 1, y = 2}");
  }

  private static Cell cellOf(double[] point) {
    if (point.length > 2) {
      throw new IllegalArgumentException("a grid has x and y, and no z");
    }
    for (double coordinate : point) {
      if (coordinate != (int) coordinate) {
        throw new IllegalArgumentException(
            "a grid takes whole numbers within its range, not " + LuaNumbers.exact(coordinate));
      }
    }
    return new Cell((int) point[0], (int) point[1]);
  }

  private static ContinuousSpace continuous(Field space) {
    if (space instanceof ContinuousSpace points) {
      return points;
    }
    throw new IllegalArgumentException(
        Names.quote(space.name())
            + " is a network, which has no positions; use dim.connect and dim.neighbours");
  }

  private Network network(HostCall call) {
    Field space = space(call);
    if (space instanceof Network network) {
      return network;
    }
    throw new IllegalArgumentException(
        Names.quote(space.name()) + " is no network; use dim.move_to and dim.within");
  }

  private Field space(HostCall call) {
    return context.index().spaceAt(call, 2);
  }

  private Entity entity(HostCall call) {
    return context.entityAt(call, 1);
  }

  private Entity other(HostCall call) {
    return context.entityAt(call, 3);
  }
}
