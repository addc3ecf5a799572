package dev.orrery;

import static dev.orrery.Worlds.BAG;
import static dev.orrery.Worlds.ROCK;
import static dev.orrery.Worlds.X;
import static dev.orrery.Worlds.after;
import static dev.orrery.Worlds.model;
import static dev.orrery.Worlds.numbers;
import static dev.orrery.Worlds.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.orrery.Worlds.Note;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ModelTest {
  interface Elsewhere {
    record Note(int n) {}
  }

  @Test
  void duplicateNameIsRefusedByName() {
    Map<String, Runnable> mistakes =
        Map.of(
            "two fields named \"x\"", () -> Kind.of("k", X, Field.ofInt("x")),
            "kind named \"rock\"", () -> model().kinds(Kind.of("rock")),
            "two different fields named \"x\"",
                () -> model().kinds(Kind.of("k", Field.ofDouble("x", 1))),
            "two different fields named \"n\"",
                () -> model().dimension("a", d -> d.variables(Field.ofLong("n"))),
            "dimension named \"a\"", () -> model().dimension("a", d -> {}).dimension("a", "a"),
            "dimension type named \"a\"",
                () -> model().dimension("a", d -> {}).dimensionType("a", d -> {}),
            "two hooks named onTick \"h\"",
                () -> model().dimension("a", d -> d.onTick("h", dim -> {}).onTick("h", dim -> {})),
            "two hooks for onTimer(Note)",
                () ->
                    model()
                        .dimension(
                            "a",
                            d ->
                                d.onTimer(Note.class, (dim, n) -> {})
                                    .onTimer(Note.class, (dim, n) -> {})),
            "two records named Note",
                () ->
                    model()
                        .dimension(
                            "a",
                            d ->
                                d.onTimer(Note.class, (dim, n) -> {})
                                    .onMessage(Elsewhere.Note.class, (dim, n) -> {})));

    mistakes.forEach(
        (message, mistake) ->
            assertThatThrownBy(mistake::run)
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message));
  }

  @Test
  void nameMayBeAnyTextUpToTheLimit() {
    String odd = "Ünïcode \"/..\\\n🌍";
    String longest = "n".repeat(256);
    Snapshot world = after(model().dimension(odd, d -> {}).dimension(longest, odd), 1);

    assertThat(world.dimensions())
        .extracting(DimensionView::name, DimensionView::type)
        .containsExactly(
            org.assertj.core.groups.Tuple.tuple(odd, odd),
            org.assertj.core.groups.Tuple.tuple(longest, odd));
    assertThat(catchThrowable(() -> world.dimension("?")).getMessage()).doesNotContain("\n");
    assertThatThrownBy(() -> Kind.of(longest + "n")).hasMessageContaining("longer than 256");
    assertThatThrownBy(() -> Field.ofInt(" ")).hasMessage("the name of a field is blank");
  }

  @Test
  void whatTheModelLacksIsNamed() {
    assertThatThrownBy(() -> model().dimension("a", "cave"))
        .hasMessageContaining("no dimension type \"cave\"");
    DimensionView home = run(dim -> {});
    assertThatThrownBy(() -> home.all(Query.having(Field.ofInt("age"))))
        .hasMessage("no kind in the model has the field \"age\"");
    assertThatThrownBy(() -> home.count(Kind.of("rock")))
        .hasMessageContaining("differs from the model's");
  }

  @Test
  void fieldsAndKindsDeclaredAlikeAreTheSame() {
    DimensionView home =
        run(dim -> dim.spawn(Kind.of("rock", Field.ofInt("n"))).set(Field.ofInt("n"), 4));

    assertThat(numbers(home.all(ROCK))).containsExactly(4);
    assertThat(Field.ofList("bag", String.class)).isEqualTo(BAG);
  }
}
