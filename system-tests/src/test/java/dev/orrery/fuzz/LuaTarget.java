package dev.orrery.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.EntityId;
import dev.orrery.Region;
import dev.orrery.ValueList;
import dev.orrery.lua.LuaValue;
import dev.orrery.lua.internal.value.Literal;
import dev.orrery.lua.internal.value.LuaJsonReader;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Takes the input as the literal of a Lua value, or as JSON for a script. */
final class LuaTarget implements Target {
  record Cargo(String name, int count, Cargo inner, ValueList<Double> weights, EntityId owner) {}

  @Override
  public List<byte[]> examples() {
    return List.of(
        Target.input(
            0,
            "{1,2,[false]=nan,[0.5]=true,me=@1,t=<\"vector\">{x=1e+300},[\"x y\"]=\"é\\n\\200\"}"
                .getBytes(UTF_8)),
        Target.input(
            0,
            "{count=3,inner={count=0},name=\"a\",owner=\"0:1\",weights={0.5,-inf}}"
                .getBytes(UTF_8)),
        Target.input(1, "{\"a\":[1,-2.5e3,null,true],\"b\":{\"c\":\"\\u00e9\"}}".getBytes(UTF_8)));
  }

  @Override
  public boolean accepts(byte[] input) {
    byte[] content = Target.contentOf(input);
    LuaValue value;
    try {
      value =
          Target.sortOf(input, 2) == 0
              ? new LuaValue(new String(content, UTF_8))
              : Literal.valueOf(
                  LuaJsonReader.parse(
                      new String(content, ISO_8859_1), null, 10_000, Long.MAX_VALUE),
                  "JSON");
    } catch (IllegalArgumentException clear) {
      return false;
    }
    assertThat(Literal.valueOf(Literal.read(value.literal()), "value"))
        .as("its one spelling")
        .isEqualTo(value);
    for (Class<?> type :
        List.of(
            Object.class,
            Map.class,
            List.class,
            Cargo.class,
            long[].class,
            Region.class,
            UUID.class)) {
      try {
        value.as(type);
      } catch (IllegalArgumentException clear) {
        // It is not of that type.
      }
    }
    return true;
  }
}
