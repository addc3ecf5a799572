package dev.orrery;

import static dev.orrery.Worlds.BAG;
import static dev.orrery.Worlds.N;
import static dev.orrery.Worlds.ROCK;
import static dev.orrery.Worlds.STOCK;
import static dev.orrery.Worlds.TARGET;
import static dev.orrery.Worlds.WALKER;
import static dev.orrery.Worlds.X;
import static dev.orrery.Worlds.after;
import static dev.orrery.Worlds.model;
import static dev.orrery.Worlds.numbered;
import static dev.orrery.Worlds.run;
import static dev.orrery.Worlds.walker;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Worlds.Note;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class FieldsTest {
  private static final BooleanField FLAG = Field.ofBoolean("flag", true);
  private static final IntField HEALTH = Field.ofInt("health", 20);
  private static final LongField GOLD = Field.ofLong("gold", 1L << 40);
  private static final FloatField YAW = Field.ofFloat("yaw", 0.5f);
  private static final DoubleField MASS = Field.ofDouble("mass", 2.5);
  private static final ValueField<String> NAME = Field.ofValue("name", String.class, "nobody");
  private static final ValueField<Note> NOTE = Field.ofValue("note", Note.class);
  private static final Kind FULL = Kind.of("full", FLAG, HEALTH, GOLD, YAW, MASS, NAME, NOTE);

  private static Snapshot tick(Consumer<Dimension> hook) {
    return after(
        model().kinds(FULL).dimension("home", d -> d.variables(HEALTH, TARGET, BAG).onTick(hook)),
        1);
  }

  private static List<Object> values(Fields e) {
    return Arrays.asList(
        e.get(FLAG), e.get(HEALTH), e.get(GOLD), e.get(YAW), e.get(MASS), e.get(NAME), e.get(NOTE));
  }

  @Test
  void everyTypeStartsAtItsInitialValueAndHoldsWhatIsWritten() {
    Snapshot world =
        tick(
            dim -> {
              Entity e = dim.spawn(FULL);
              e.set(FLAG, false);
              e.set(HEALTH, 1);
              e.set(GOLD, 2);
              e.set(YAW, 3);
              e.set(MASS, 4);
              e.set(NAME, "zoë");
              e.set(NOTE, new Note("hi"));
              assertThat(List.of(e.add(HEALTH, 1), e.add(GOLD, 1), e.add(YAW, 1), e.add(MASS, 1)))
                  .isEqualTo(List.of(2, 3L, 4f, 5d));
              dim.spawn(FULL);
            });

    assertThat(world.dimension("home").all(FULL).stream().map(FieldsTest::values))
        .containsExactly(
            Arrays.asList(false, 2, 3L, 4f, 5d, "zoë", new Note("hi")),
            Arrays.asList(true, 20, 1L << 40, 0.5f, 2.5, "nobody", null));
  }

  @Test
  void newEntityInAnOldRowHasNothingOfTheOldOne() {
    DimensionView home =
        run(
            dim -> {
              Entity old = walker(dim, 7);
              old.get(BAG).add("apple");
              old.set(TARGET, old);
              old.remove();
            },
            dim -> dim.spawn(WALKER));

    Entity fresh = numbered(home, 0);
    assertThat(fresh.get(BAG)).isEmpty();
    assertThat(fresh.get(TARGET)).isNull();
  }

  @Test
  void fieldThatTheKindLacksIsNamedForEveryType() {
    tick(
        dim -> {
          Entity rock = dim.spawn(ROCK);
          Map<String, Runnable> uses =
              Map.of(
                  "flag", () -> rock.get(FLAG),
                  "health", () -> rock.add(HEALTH, 1),
                  "gold", () -> rock.set(GOLD, 1),
                  "yaw", () -> rock.get(YAW),
                  "mass", () -> rock.set(MASS, 1),
                  "target", () -> rock.set(TARGET, rock),
                  "name", () -> rock.set(NAME, "a"),
                  "bag", () -> rock.get(BAG),
                  "stock", () -> rock.get(STOCK));
          uses.forEach(
              (name, use) ->
                  assertThatThrownBy(use::run)
                      .isInstanceOf(IllegalArgumentException.class)
                      .hasMessage("kind \"rock\" has no field \"" + name + "\"; it has \"n\""));
          assertThat(rock.has(N)).isTrue();
          assertThat(rock.has(X)).isFalse();
        });
  }

  @Test
  void namesakeOfAnotherTypeIsNotTheField() {
    tick(
        dim -> {
          assertThatThrownBy(() -> dim.spawn(FULL).get(Field.ofValue("name", Integer.class)))
              .hasMessageContaining("declared differently");
          assertThatThrownBy(() -> dim.spawn(WALKER).set(Field.ofLong("target"), 5))
              .hasMessageContaining("declared differently");
        });
  }

  @Test
  void onlyAValueWithNoInitialOneTakesNull() {
    tick(
        dim -> {
          Entity e = dim.spawn(FULL);
          e.set(NOTE, new Note("a"));
          e.set(NOTE, null);
          assertThatThrownBy(() -> e.set(NAME, null))
              .hasMessage("\"name\" takes a java.lang.String, not null");
          assertThat(values(e)).endsWith(new Object[] {"nobody", null});
        });
  }

  @Test
  void variablesAreFieldsOfTheDimension() {
    Fields variables =
        tick(dim -> {
              dim.variables().add(HEALTH, 1);
              dim.variables().set(TARGET, walker(dim, 3));
              dim.variables().get(BAG).add("log");
              assertThatThrownBy(() -> dim.variables().get(X))
                  .hasMessageStartingWith("dimension \"home\" has no variable \"x\"");
            })
            .dimension("home")
            .variables();

    assertThat(variables.get(HEALTH)).isEqualTo(21);
    assertThat(variables.get(TARGET).get(N)).isEqualTo(3);
    assertThat(variables.get(BAG)).containsExactly("log");
  }

  @Test
  void changeOfKindKeepsTheIdSharedFieldsReferencesAndHandles() {
    DimensionView home =
        run(
            dim -> {
              Entity changer = walker(dim, 1);
              Entity secondHandle = numbered(dim, 1);
              EntityId id = changer.id();
              changer.set(X, 9);
              walker(dim, 2).set(TARGET, changer);
              changer.changeKind(ROCK);
              assertThat(secondHandle.kind()).isEqualTo(ROCK);
              changer.changeKind(WALKER);
              secondHandle.add(N, 10);
              assertThat(changer.id()).isEqualTo(id);
              assertThat(dim.find(id)).contains(changer);
            });

    assertThat(numbered(home, 2).get(TARGET)).isEqualTo(numbered(home, 11));
    assertThat(numbered(home, 11).get(X)).isZero();
    assertThat(home.count(ROCK)).isZero();
  }
}
