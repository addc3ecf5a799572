package dev.orrery.lua;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import party.iroiro.luajava.Lua;
import party.iroiro.luajava.lua51.Lua51;
import party.iroiro.luajava.luajit.LuaJit;

/** Tests the bundled Lua files on the bare binding. The cases are in the files under builtins/. */
class BuiltinsTest {
  private static final Pattern CASE =
      Pattern.compile("^test\\(\"(.+)\", function", Pattern.MULTILINE);

  @TestFactory
  Stream<DynamicTest> onLua51() {
    return Stream.of("vector", "helpers", "bit").flatMap(name -> cases(name, Lua51::new));
  }

  @TestFactory
  Stream<DynamicTest> onLuaJit() {
    return Stream.of("vector", "helpers").flatMap(name -> cases(name, LuaJit::new));
  }

  @ParameterizedTest(name = "seed {0}")
  @ValueSource(longs = {1, 2, 3})
  void bitGivesWhatLuaJitsOwnGives(long seed) {
    List<String> names =
        List.of("tobit bnot bswap tohex band bor bxor lshift rshift arshift rol ror".split(" "));
    Random random = new Random(seed);
    try (Lua ours = open(new Lua51());
        Lua theirs = open(new LuaJit())) {
      for (int i = 0; i < 30_000; i++) {
        String name = names.get(i % names.size());
        double[] arguments = argumentsOf(name, random);
        assertThat(call(ours, name, arguments))
            .as(() -> name + Arrays.toString(arguments) + " with seed " + seed)
            .isEqualTo(call(theirs, name, arguments));
      }
    }
  }

  private static double[] argumentsOf(String name, Random random) {
    return switch (name) {
      case "tohex" -> new double[] {operand(random), random.nextInt(17) - 8};
      case "band", "bor", "bxor" ->
          Stream.generate(() -> operand(random))
              .limit(1L + random.nextInt(4))
              .mapToDouble(x -> x)
              .toArray();
      default ->
          new double[] {
            operand(random), random.nextBoolean() ? random.nextInt(33) : operand(random)
          };
    };
  }

  private static double operand(Random random) {
    return switch (random.nextInt(4)) {
      case 0 -> (double) ((1L << random.nextInt(34)) - random.nextInt(2));
      case 1 -> (double) (random.nextLong() >> (13 + random.nextInt(51)));
      case 2 -> random.nextInt() / 4.0;
      default -> random.nextInt();
    };
  }

  private static @Nullable String call(Lua lua, String name, double[] arguments) {
    lua.getGlobal("bit");
    lua.getField(-1, name);
    Arrays.stream(arguments).forEach(argument -> lua.push(argument));
    lua.pCall(arguments.length, 1);
    String result = lua.toString(-1);
    lua.pop(2);
    return result;
  }

  private static Stream<DynamicTest> cases(String file, Supplier<Lua> states) {
    String path = "builtins/" + file + "_test.lua";
    List<String> names = CASE.matcher(source(path)).results().map(match -> match.group(1)).toList();
    assertThat(names).isNotEmpty();
    return names.stream()
        .map(
            name ->
                DynamicTest.dynamicTest(
                    name,
                    () -> {
                      try (Lua lua = open(states.get())) {
                        run(lua, path);
                        lua.getGlobal("run");
                        lua.push(name);
                        lua.pCall(1, 0);
                      }
                    }));
  }

  private static Lua open(Lua lua) {
    lua.openLibraries();
    run(lua, "builtins/harness.lua");
    run(lua, "vector.lua");
    run(lua, "helpers.lua");
    if (lua instanceof Lua51) {
      run(lua, "bit.lua");
    }
    return lua;
  }

  private static void run(Lua lua, String path) {
    byte[] bytes = source(path).getBytes(StandardCharsets.UTF_8);
    lua.load(ByteBuffer.allocateDirect(bytes.length).put(bytes).flip(), "@" + path);
    lua.getGlobal("HOST");
    lua.pCall(1, 0);
  }

  private static String source(String path) {
    try (InputStream in = Objects.requireNonNull(BuiltinsTest.class.getResourceAsStream(path))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
