package dev.orrery.lua.internal.value;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes a value as a Lua chunk that returns it, for {@code core.serialize}. Equal graphs have one
 * text, which must never change. Metatables are left out.
 *
 * <p>A tree is one constructor, if Lua's compilers can take that. Any other graph is a list of
 * empty tables, and statements that fill them.
 */
public final class LuaSourceWriter {
  // Well within what one function of Lua 5.1 or LuaJIT may have.
  private static final int MAX_CONSTANTS = 30_000;
  private static final int MAX_STATEMENTS = 10_000;
  private static final int MAX_REGISTERS = 220;

  /** The items of a list that a constructor holds in registers at once. */
  private static final int LIST_BATCH = 50;

  private final StringBuilder out = new StringBuilder();
  private final IdentityHashMap<LuaTable, Visited> byOriginal = new IdentityHashMap<>();
  private final List<Visited> tables = new ArrayList<>();
  private final Set<Object> constants = new HashSet<>();
  private final long maxBytes;
  private boolean isOneConstructor = true;

  /** A table in canonical order, and the registers that the constructors around it take. */
  private record Visited(LuaTable sorted, int number, int registers, ValuePath path) {}

  private LuaSourceWriter(long maxBytes) {
    this.maxBytes = maxBytes;
  }

  /**
   * The chunk, with one char for each byte.
   *
   * @throws IllegalArgumentException for a function, a table as a key, or a text that is too long
   */
  public static String write(@Nullable Object value, long maxBytes) {
    if (value == null) {
      return "return nil";
    }
    LuaSourceWriter writer = new LuaSourceWriter(maxBytes);
    writer.survey(value);
    if (!writer.isOneConstructor) {
      writer.writeStatements();
    }
    writer.out.append("return ");
    writer.writeValue(value);
    return LuaStrings.toLua(writer.out.toString());
  }

  private void survey(Object root) {
    visit(root, 0, ValuePath.named("the value"));
    for (int next = 0; next < tables.size(); next++) {
      Visited table = tables.get(next);
      int registers = table.registers + Math.min(table.sorted.array.size(), LIST_BATCH) + 3;
      isOneConstructor &= registers <= MAX_REGISTERS;
      table.sorted.keys.forEach(this::count);
      table.sorted.forEach((key, value) -> visit(value, registers, table.path.at(key)));
    }
  }

  private void visit(Object value, int registers, ValuePath path) {
    if (value instanceof CompiledFunction) {
      throw path.error("is a function, which cannot be serialized");
    } else if (value instanceof LuaTable table && byOriginal.containsKey(table)) {
      isOneConstructor = false;
    } else if (value instanceof LuaTable table) {
      Visited visited = new Visited(KeyOrder.sort(table, path), tables.size() + 1, registers, path);
      byOriginal.put(table, visited);
      tables.add(visited);
    }
    count(value);
  }

  private void count(Object constant) {
    if (isOneConstructor) {
      constants.add(constant);
      isOneConstructor = constants.size() <= MAX_CONSTANTS;
    }
  }

  private void writeStatements() {
    out.append("local _={};for i=1,").append(tables.size()).append(" do _[i]={} end;");
    int statements = 0;
    out.append("(function()");
    for (Visited table : tables) {
      for (int entry = 0; entry < table.sorted.size(); entry++) {
        if (++statements % MAX_STATEMENTS == 0) {
          out.append("end)();(function()");
        }
        out.append("_[").append(table.number).append(']');
        writeKey(table.sorted.keyAt(entry), ".");
        writeValue(table.sorted.valueAt(entry));
        out.append(';');
      }
    }
    out.append("end)();");
  }

  private void writeKey(Object key, String beforeName) {
    // LuaJIT and later versions of Lua have one more keyword.
    if (key instanceof String name && StringLiterals.isName(name) && !name.equals("goto")) {
      out.append(beforeName).append(name);
    } else {
      out.append('[');
      writeValue(key);
      out.append(']');
    }
    out.append('=');
  }

  private void writeValue(Object value) {
    Visited table = value instanceof LuaTable original ? byOriginal.get(original) : null;
    if (table != null && isOneConstructor) {
      writeConstructor(table.sorted);
    } else if (table != null) {
      out.append("_[").append(table.number).append(']');
    } else if (value instanceof String bytes) {
      StringLiterals.append(out, bytes);
    } else {
      out.append(value instanceof Double number ? expressionFor(number) : value);
    }
    if (out.length() > maxBytes) {
      throw new IllegalArgumentException(
          "the value is too large: data is limited to %s bytes (orrery.lua.data-limit)"
              .formatted(maxBytes));
    }
  }

  private void writeConstructor(LuaTable table) {
    out.append('{');
    for (int entry = 0; entry < table.size(); entry++) {
      out.append(entry > 0 ? "," : "");
      if (entry >= table.array.size()) {
        writeKey(table.keyAt(entry), "");
      }
      writeValue(table.valueAt(entry));
    }
    out.append('}');
  }

  private static String expressionFor(double number) {
    String text = LuaNumbers.exact(number);
    return switch (text) {
      case "nan" -> "0/0";
      case "inf" -> "1/0";
      case "-inf" -> "-1/0";
      // Lua 5.1 takes the constants 0 and -0 for one.
      case "-0" -> "-1/(1/0)";
      default -> text;
    };
  }
}
