package dev.orrery.lua;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Box;
import dev.orrery.DimensionView;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.IntLayer;
import dev.orrery.Kind;
import dev.orrery.Layer;
import dev.orrery.ListField;
import dev.orrery.LongField;
import dev.orrery.Model;
import dev.orrery.Parameter;
import dev.orrery.ValueField;
import dev.orrery.runtime.Simulation;
import dev.orrery.space.ContinuousSpace;
import dev.orrery.space.Space;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScriptEntitiesTest {
  private static final String FARM =
      """
      orrery.declare{addressable = {"sheep"}, dimensions = {"farm", "barn"}, kinds = {
        sheep = {wool = 1, shorn = false, name = "nameless", friend = orrery.ref, bag = orrery.any},
        ram = {wool = 7, name = "nameless"}}}
      """;

  @RegisterExtension final Scripts scripts = new Scripts();

  private static String onTheFarm(String code) {
    return FARM
        + "orrery.on_create(function() if dim.name() == 'farm' then "
        + code
        + " end end)\n";
  }

  private List<String> printedBy(String script, int ticks) {
    scripts.start(script).step(ticks);
    return scripts.printed();
  }

  @Test
  void fieldsStartAsDeclaredAndHoldEachSortOfValue() {
    String code =
        """
        local a, b = dim.spawn("sheep"), dim.spawn("ram", {name = "Bélier\\0\\255"})
        print(a.wool, b.wool, a.shorn, a.name, a.friend, a.bag, b.name == "Bélier\\0\\255")
        a.wool, a.shorn, a.friend, a.bag = 0.5, true, b, {at = vector.new(1, 2, 3)}
        print(a.wool, a.shorn, a.friend == b, a.friend:kind(), (a.bag.at * 2).z)
        a.friend, a.bag = nil, nil
        print(a.friend, a.bag, dim.find(b:id()) == b, dim.count("sheep"), dim.count())
        """;

    assertThat(printedBy(onTheFarm(code), 0))
        .containsExactly(
            "1\t7\tfalse\tnameless\tnil\tnil\ttrue",
            "0.5\ttrue\ttrue\tram\t6",
            "nil\tnil\ttrue\t1\t2");
  }

  @Test
  void loopSkipsWhatWasRemovedAndWhatIsNew() {
    String code =
        """
        local flock = {}
        for i = 1, 5 do flock[i] = dim.spawn("sheep", {wool = i}) end
        flock[1].friend = flock[2]
        for sheep in dim.all("sheep") do
          print(sheep.wool)
          if sheep.wool == 1 then flock[2]:remove() flock[4]:remove() dim.spawn("sheep") end
        end
        print(flock[2]:is_alive(), flock[1].friend, dim.find(flock[2]:id()))
        """;

    assertThat(printedBy(onTheFarm(code), 0)).containsExactly("1", "3", "5", "false\tnil\tnil");
  }

  @Test
  void travellersAreAdmittedOrComeBackWithTheirRiders() {
    String script =
        onTheFarm(
                """
                local ram = dim.spawn("ram", {name = "big"})
                dim.spawn("sheep", {name = "rider"}):attach(ram)
                ram:teleport("barn")
                dim.spawn("sheep", {name = "small"}):teleport("barn")
                """)
            + """
            orrery.admit(function(e, source) return e.wool > 5, "too little wool from " .. source end)
            orrery.on_arrival(function(e, source)
              local rider = e:riders()[1]
              print(dim.name(), e.name, source, rider and rider.name, rider and rider:mount() == e)
            end)
            orrery.on_return(function(e, reason, destination)
              print(dim.name(), e.name, reason, destination)
            end)
            """;

    assertThat(printedBy(script, 3))
        .containsExactlyInAnyOrder(
            "barn\tbig\tfarm\trider\ttrue",
            "barn\trider\tfarm\tnil\tnil",
            "farm\tsmall\ttoo little wool from farm\tbarn");
  }

  @Test
  void timerAndMessagesFollowAnEntityToAnotherDimension() {
    String script =
        onTheFarm(
                """
                local sheep = dim.spawn("sheep")
                print(sheep:id())
                sheep:set_timer(3, "shear", {by = "timer"})
                sheep:teleport("barn")
                """)
            + """
            local function tell(e, data) print(dim.name(), dim.tick(), e:kind(), data.by) end
            orrery.on_entity_timer("shear", tell)
            orrery.on_entity_message("shear", tell)
            """;
    Simulation farm = scripts.start(script);
    EntityId sheep = LuaValue.of(scripts.printed().get(0)).as(EntityId.class);

    farm.step(4);
    farm.send(sheep, new LuaMessage("shear", LuaValue.of(Map.of("by", "host"))));
    farm.step(1);

    assertThat(scripts.printed()).containsExactly("barn\t3\tsheep\ttimer", "barn\t5\tsheep\thost");
  }

  @Test
  void changeOfKindKeepsCommonFieldsAndGivesTheOthersTheirDeclaredValues() {
    String script =
        """
        orrery.declare{kinds = {egg = {age = 0}, ant = {age = 0, legs = 6}, hen = {age = 3, legs = 2}}}
        local e = dim.spawn("egg", {age = 1})
        e:change_kind("hen")
        print(e:kind(), e.age, e.legs)
        """;

    assertThat(printedBy(script, 0)).containsExactly("hen\t1\t2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          dim.spawn('shep')                              | sheep
          dim.spawn('sheep').wol = 1                     | has no field "wol"
          local _ = dim.spawn('ram').shorn               | shorn
          dim.spawn('sheep', {wool = 'thick'})           | wool
          dim.spawn('sheep').wool = nil                  | wool
          dim.spawn('sheep').friend = 3                  | holds an entity or nil
          dim.spawn('sheep'):set_timer(1, 'sheer')       | on_entity_timer function for 'sheer'
          dim.spawn('sheep').bag = {print}               | function
          dim.spawn('sheep').remove()                    | with a colon
          dim.spawn('sheep'):teleport()                  | destination must be a string
          local e = dim.spawn('ram') e:remove() e.wool = 1 | removed
          local e = dim.spawn('ram') e:attach(e)         | itself
          dim.find('nonsense')                           | nonsense
          dim.find(nil)                                  | must be a string
          do_async(type, 1, print)                       | built-in
          do_async(function() end, {dim.spawn('ram')}, print) | parameters[1] is userdata
          """)
  void mistakeIsAnErrorAtItsLine(String code, String cause) {
    assertThatThrownBy(() -> scripts.start(onTheFarm(code)))
        .hasMessageContaining("test.lua:4: ")
        .hasMessageContaining(cause);
  }

  @Test
  void entityCannotBeKeptFromOneHookToTheNext() {
    Simulation farm =
        scripts.start(
            onTheFarm("kept = dim.spawn('ram')")
                + "orrery.on_tick(function() if kept then dim.spawn('ram') kept.wool = 2 end end)");

    assertThatThrownBy(farm::step)
        .hasMessageContaining("test.lua:5: this entity is from an earlier hook");
  }

  @Test
  void scriptReachesTheFieldsVariablesAndLayersOfAJavaModel() {
    IntField level = Field.ofInt("level");
    ValueField<String> title = Field.ofValue("title", String.class);
    ListField<Integer> loot = Field.ofList("loot", Integer.class);
    LongField visits = Field.ofLong("visits");
    Kind hero = Kind.of("hero", level, title, loot);
    IntLayer height = Layer.ofShorts("height", Box.sized(4, 4));
    LuaScript script =
        scripts
            .engine()
            .script(
                LuaSource.of(
                    "quest.lua",
                    """
                    orrery.on_tick(function()
                      for e in dim.all("hero") do
                        e.level, e.title, e.loot = e.level + 1, "Sir " .. e.title, {e.level, 9}
                        print(pcall(function() e.level = 0.5 end))
                      end
                      dim.set_variable("visits", dim.variable("visits") + 1)
                      dim.set_cell("height", 1, 2, dim.cell("height", 1, 2) + 40)
                    end)
                    """));
    Simulation quest =
        scripts.start(
            Model.builder()
                .kinds(hero)
                .dimension(
                    "castle",
                    d ->
                        script.attachTo(
                            d.variables(visits)
                                .layers(height)
                                .onCreate(dim -> dim.spawn(hero).set(title, "Émile"))))
                .build());

    quest.step(1);

    List<Object> seen =
        quest.read(
            world -> {
              DimensionView castle = world.dimension("castle");
              Entity only = castle.all(hero).iterator().next();
              return List.of(
                  only.get(level),
                  only.get(title),
                  List.copyOf(only.get(loot)),
                  castle.variables().get(visits),
                  castle.layer(height).get(1, 2));
            });
    assertThat(seen).containsExactly(1, "Sir Émile", List.of(0, 9), 1L, 40);
    assertThat(scripts.printed()).singleElement().asString().contains("quest.lua:4: level");
  }

  @Test
  void javaFieldThatAMethodHidesCannotBeWrittenByMistake() {
    Kind knight = Kind.of("knight", Field.ofInt("mount"));
    LuaScript script =
        scripts
            .engine()
            .script(
                LuaSource.of(
                    "quest.lua", "orrery.on_tick(function() dim.spawn('knight').mount = 7 end)"));
    Simulation quest =
        scripts.start(Model.builder().kinds(knight).dimension("castle", script::attachTo).build());

    assertThatThrownBy(quest::step)
        .hasMessageContainingAll("quest.lua:1: field 'mount'", "a method of that name");
  }

  @Test
  void scriptReadsPositionsAndParametersAndCannotWriteThem() {
    ContinuousSpace sky = Space.continuous("sky", 10, 10);
    Kind bird = Kind.of("bird", sky);
    String code =
        """
        orrery.on_tick(function()
          for bird in dim.all("bird") do
            print(bird["sky.x"], bird["sky.y"], dim.shared("parameter.vision"))
            print(select(2, pcall(function() bird["sky.x"] = 9 end)))
          end
        end)
        """;
    LuaScript script = scripts.engine().script(LuaSource.of("birds.lua", code));
    Model model =
        Model.builder()
            .kinds(bird)
            .parameters(Parameter.ofDouble("vision", 2.5, 0, 10))
            .dimension(
                "air", d -> script.attachTo(d.onCreate(dim -> sky.moveTo(dim.spawn(bird), 3, 4))))
            .build();

    scripts.start(model).step();

    List<String> printed = scripts.printed();
    assertThat(printed.get(0)).isEqualTo("3\t4\t2.5");
    assertThat(printed.get(1)).contains("sky.x", "can only be read");
  }

  @Test
  void scriptSleepsUntilItsTimer() {
    String script =
        """
        orrery.on_create(function() dim.set_timer(4, "alarm") end)
        orrery.on_timer("alarm", function() end)
        orrery.on_tick(function() print(dim.tick()) dim.sleep() end)
        """;

    assertThat(printedBy(script, 6)).containsExactly("1", "4");
  }
}
