package dev.orrery;

import static dev.orrery.Worlds.N;
import static dev.orrery.Worlds.after;
import static dev.orrery.Worlds.model;
import static dev.orrery.Worlds.numbered;
import static dev.orrery.Worlds.script;
import static dev.orrery.Worlds.walker;
import static dev.orrery.Worlds.walkers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.orrery.Worlds.Note;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MessagesAndTimersTest {
  record Unheard() {}

  private final List<String> log = new ArrayList<>();

  private void note(Dimension dim, Note note) {
    log.add(dim.tick() + " " + dim.name() + " " + note.text());
  }

  @Test
  void messagesComeNextTickByPhaseThenSenderThenOrder() {
    Model.Builder model =
        model()
            .dimension(
                "a",
                d ->
                    d.onArrival((dim, e) -> dim.send("c", new Note("a, on arrival")))
                        .onTick(script(dim -> dim.send("c", new Note("a")))))
            .dimension(
                "b",
                d ->
                    d.onTick(
                        script(
                            dim -> {
                              dim.send("c", new Note("b1"));
                              dim.send("c", new Note("b2"));
                              walker(dim, 0).teleportTo("a");
                            })))
            .dimension("c", d -> d.onMessage(Note.class, this::note));

    after(model, 3);

    assertThat(log).containsExactly("2 c a", "2 c b1", "2 c b2", "2 c a, on arrival");
  }

  @Test
  void messagesThenTimersThenTickHooksRunAndTimersByDueTickThenOrder() {
    Model.Builder model =
        model()
            .dimension(
                "a",
                d ->
                    d.onMessage(Note.class, this::note)
                        .onTimer(Note.class, this::note)
                        .onTick(dim -> note(dim, new Note("tick")))
                        .onCreate(
                            dim -> {
                              dim.setTimer(2, new Note("late"));
                              dim.setTimer(1, new Note("first"));
                              TimerId cancelled = dim.setTimer(1, new Note("cancelled"));
                              dim.setTimer(1, new Note("second"));
                              dim.setTimer(Long.MAX_VALUE, new Note("never"));
                              dim.send("a", new Note("message"));
                              assertThat(
                                      List.of(
                                          dim.cancelTimer(cancelled), dim.cancelTimer(cancelled)))
                                  .containsExactly(true, false);
                            }));

    after(model, 2);

    assertThat(log)
        .containsExactly(
            "1 a message", "1 a first", "1 a second", "1 a tick", "2 a late", "2 a tick");
  }

  @Test
  void entitysTimerTravelsAndDiesWithItAndCanBeCancelledAbroad() {
    List<TimerId> ids = new ArrayList<>();
    Model.Builder model =
        model()
            .onEntityTimer(
                Note.class, (dim, e, note) -> note(dim, new Note(note.text() + " " + e.get(N))))
            .dimension(
                "a",
                d ->
                    d.onTick(
                        script(
                            dim -> {
                              List<Entity> all = walkers(dim, 3);
                              all.forEach(e -> e.setTimer(2, new Note("ring")));
                              ids.add(all.get(0).setTimer(2, new Note("cancelled")));
                              all.get(0).teleportTo("b");
                              all.get(1).remove();
                              all.get(2).teleportTo("nowhere");
                              assertThat(dim.cancelTimer(ids.get(0))).isFalse();
                            })))
            .dimension(
                "b",
                d -> d.onArrival((dim, e) -> assertThat(dim.cancelTimer(ids.get(0))).isTrue()));

    after(model, 4);

    assertThat(log).containsExactly("3 a ring 2", "3 b ring 0");
  }

  @Test
  void whatCouldNeverBeDeliveredIsRefusedAtOnceAndChangesNothing() {
    Function<Consumer<Dimension>, String> hashAfter =
        hook ->
            after(
                    model()
                        .dimension(
                            "a",
                            d ->
                                d.onTimer(Note.class, this::note)
                                    .onCreate(dim -> walker(dim, 0))
                                    .onTick(hook)),
                    1)
                .stateHash();

    String hash =
        hashAfter.apply(
            dim -> {
              assertThatThrownBy(() -> dim.send("z", new Note("")))
                  .hasMessage("there is no dimension \"z\"; there are \"a\"");
              assertThatThrownBy(() -> dim.send("a", new Unheard()))
                  .hasMessageContaining("no onMessage hook for Unheard");
              assertThatThrownBy(() -> dim.setTimer(1, new Unheard()))
                  .hasMessageContaining("no onTimer hook for Unheard");
              assertThatThrownBy(() -> dim.setTimer(0, new Note("")))
                  .hasMessageContaining("at least 1 tick, not 0");
              assertThatThrownBy(() -> numbered(dim, 0).setTimer(1, new Note("")))
                  .hasMessageContaining("no onEntityTimer hook for Note");
              assertThatThrownBy(() -> dim.spawn(Kind.of("ghost")))
                  .hasMessageContaining("\"ghost\" is not in the model");
            });

    assertThat(hash).isEqualTo(hashAfter.apply(dim -> {}));
  }

  @Test
  void dimensionMaySendAMillionMessagesInATickAndAsManyMayWaitInQuarantine() {
    Note note = new Note("");
    Model model =
        model()
            .dimension(
                "sick",
                d ->
                    d.onMessage(Note.class, this::note)
                        .onTick(
                            dim -> {
                              throw new IllegalStateException();
                            }))
            .dimension(
                "a",
                d ->
                    d.onTick(
                        script(
                            dim -> {
                              IntStream.range(0, 1_000_000).forEach(i -> dim.send("sick", note));
                              log.add(catchThrowable(() -> dim.send("sick", note)).getMessage());
                            },
                            dim ->
                                log.add(
                                    catchThrowable(() -> dim.send("sick", note)).getMessage()))))
            .build();

    LocalSimulation.start(model, 1, FailurePolicy.QUARANTINE).step(2);

    assertThat(log).hasSize(2);
    assertThat(log.get(0)).contains("at most 1000000 messages in a tick");
    assertThat(log.get(1)).contains("\"sick\" is in quarantine");
  }
}
