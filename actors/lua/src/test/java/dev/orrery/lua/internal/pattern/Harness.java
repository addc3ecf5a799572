package dev.orrery.lua.internal.pattern;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import party.iroiro.luajava.JFunction;
import party.iroiro.luajava.Lua;
import party.iroiro.luajava.lua51.Lua51;

/**
 * A bare Lua state with {@code patterns.lua} loaded. The table {@code native} has the originals.
 */
final class Harness implements AutoCloseable {
  /** Which matcher gets the work. */
  enum Route {
    AS_CHOSEN,
    /** Every subject counts as long, but the native matcher still gets slices of it. */
    AS_IF_LONG,
    JAVA_ONLY
  }

  private static final String HOST =
      """
      host, native = {}, {}
      for name, f in pairs(string) do native[name] = f end
      host.getinfo = debug.getinfo
      function host.fail(message)
        for level = 2, 1000 do
          local frame = debug.getinfo(level, "Sl")
          if not frame then break end
          if frame.source == "=script" then
            error("script:" .. frame.currentline .. ": " .. message, 0)
          end
        end
        error(message, 0)
      end
      function host.reserve(bytes)
        if bytes > 64 * 2 ^ 20 then host.fail("out of memory") end
      end
      """;

  private final Lua lua = new Lua51();
  private final Route route;
  private final Patterns patterns = new Patterns(this::charge);
  private long budget = Long.MAX_VALUE;
  private long steps;

  Harness(Route route) {
    this.route = route;
    lua.openLibraries();
    lua.run(HOST);
    lua.getGlobal("host");
    define("pattern", this::pattern);
    define("pattern_limit", this::limit);
    define(
        "charge",
        state -> {
          charge((long) state.toNumber(1));
          return 0;
        });
    lua.load(direct(resource("/dev/orrery/lua/patterns.lua")), "=patterns");
    lua.insert(-2);
    lua.pCall(1, 1);
    lua.setGlobal("reset");
  }

  /** Runs a script, and gives what it returns, or its error, as a string. */
  String run(String script) {
    lua.getGlobal("pcall");
    lua.load(direct(script), "=script");
    lua.pCall(1, 2);
    String result = lua.isNil(-1) ? "nil" : string(lua, -1);
    lua.setTop(0);
    return result;
  }

  void setBudget(long limit) {
    budget = limit;
    steps = 0;
  }

  long steps() {
    return steps;
  }

  @Override
  public void close() {
    lua.close();
  }

  static String literal(String bytes) {
    StringBuilder text = new StringBuilder("\"");
    for (char b : bytes.toCharArray()) {
      if (b < ' ' || b > '~' || b == '"' || b == '\\') {
        text.append('\\').append(b / 100).append(b / 10 % 10).append(b % 10);
      } else {
        text.append(b);
      }
    }
    return text.append('"').toString();
  }

  static String resource(String name) {
    try (InputStream in = Objects.requireNonNull(Harness.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static ByteBuffer direct(String bytes) {
    return ByteBuffer.allocateDirect(bytes.length()).put(bytes.getBytes(ISO_8859_1)).flip();
  }

  private void charge(long more) {
    steps += more;
    if (steps > budget) {
      throw new IllegalStateException("out of steps");
    }
  }

  private void define(String name, JFunction function) {
    lua.push(
        (JFunction)
            state -> {
              try {
                return function.__call(state);
              } catch (IllegalArgumentException | IllegalStateException e) {
                state.push(blame(state) + e.getMessage());
                return -1;
              }
            });
    lua.setField(-2, name);
  }

  private static String blame(Lua state) {
    for (int level = 1; level < 20; level++) {
      state.getLuaNatives().luaL_where(state.getPointer(), level);
      String where = string(state, -1);
      state.pop(1);
      if (where.startsWith("script:")) {
        return where;
      }
    }
    return "";
  }

  private int limit(Lua state) {
    if (state.type(2) != Lua.LuaType.STRING) {
      state.push(-1);
      return 1;
    }
    double limit = route == Route.AS_CHOSEN ? patterns.nativeLimit(string(state, 2)) : -1;
    state.push(limit);
    state.rawSet(1);
    state.push(limit);
    return 1;
  }

  private int pattern(Lua state) {
    String operation = Objects.requireNonNull(state.toString(1));
    ByteBuffer subject = view(state, 2);
    String pattern = string(state, 3);
    double fourth = state.toNumber(4);
    double fifth = state.toNumber(5);
    List<@Nullable Object> results =
        switch (operation) {
          case "find" -> patterns.find(subject, pattern, fourth, state.toBoolean(5));
          case "match" -> patterns.match(subject, pattern, fourth);
          case "scan" ->
              patterns.scan(
                  subject,
                  pattern,
                  fourth,
                  route == Route.JAVA_ONLY ? 0 : fifth,
                  state.toBoolean(6));
          default -> patterns.replace(subject, pattern, view(state, 4), fifth, state.toNumber(6));
        };
    for (Object result : results) {
      if (result instanceof Double number) {
        state.push(number);
      } else if (result instanceof Boolean truth) {
        state.push(truth.booleanValue());
      } else if (result instanceof String text) {
        state.load(direct("return " + literal(text)), "=text");
        state.pCall(0, 1);
      } else {
        state.pushNil();
      }
    }
    return results.size();
  }

  private static String string(Lua state, int index) {
    ByteBuffer view = view(state, index);
    byte[] bytes = new byte[view.limit()];
    view.get(0, bytes);
    return new String(bytes, ISO_8859_1);
  }

  private static ByteBuffer view(Lua state, int index) {
    return Objects.requireNonNull(state.toDirectBuffer(index));
  }
}
