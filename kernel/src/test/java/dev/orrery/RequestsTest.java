package dev.orrery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RequestsTest {
  private static final IntField GOLD = Field.ofInt("gold");
  private static final Kind PLAYER = Kind.of("player", GOLD);

  private final LocalSimulation world =
      LocalSimulation.start(
          Model.builder()
              .kinds(PLAYER)
              .addressable(PLAYER)
              .refusals(Lacks.class)
              .onEntityMessage(Earn.class, RequestsTest::earn)
              .onEntityMessage(Go.class, (dim, player, go) -> player.teleportTo(go.to))
              .onEntityRequest(Pay.class, RequestsTest::pay)
              .onEntityRequest(Where.class, (dim, player, where) -> dim.name())
              .dimension(
                  "town",
                  d ->
                      d.onRequest(Enter.class, (dim, enter) -> dim.spawn(PLAYER).id())
                          .onRequest(Ping.class, (dim, ping) -> null))
              .dimension("cave", d -> {})
              .build());

  record Enter() implements Request<EntityId> {}

  record Ping() implements Request<Void> {}

  record Where() implements Request<String> {}

  record Pay(int price) implements Request<Integer> {}

  record Earn(int gold) {}

  record Go(String to) {}

  record Lacks(int gold) {}

  record Unlisted() {}

  record Mutable() implements Request<List<String>> {}

  private static void earn(Dimension dim, Entity player, Earn earn) {
    if (player.add(GOLD, earn.gold) > 100) {
      throw new RefusedException("too rich");
    }
  }

  private static Integer pay(Dimension dim, Entity player, Pay pay) {
    if (pay.price < 0) {
      throw new RefusedException("odd", new Unlisted());
    }
    int left = player.add(GOLD, -pay.price);
    if (left < 0) {
      dim.spawn(PLAYER);
      throw new RefusedException("too poor", new Lacks(-left));
    }
    return left;
  }

  @AfterEach
  void close() {
    world.close();
  }

  private <R> Outcome<R> after(CompletableFuture<Outcome<R>> asked) {
    world.step();
    return asked.join();
  }

  private EntityId enter() {
    return after(world.ask("town", new Enter())).result();
  }

  @Test
  void requestsAndMessagesAreHandledInOneOrder() {
    EntityId player = enter();
    CompletableFuture<Outcome<Integer>> early = world.ask(player, new Pay(3));
    CompletableFuture<Outcome<Void>> earned = world.send(player, new Earn(10));
    CompletableFuture<Outcome<Integer>> first = world.ask(player, new Pay(3));

    assertThat(after(world.ask(player, new Pay(3))).result()).isEqualTo(4);
    assertThat(early.join().status()).isEqualTo(Outcome.Status.REFUSED);
    assertThat(earned.join().succeeded()).isTrue();
    assertThat(first.join().result()).isEqualTo(7);
    assertThat(first.join().refusal(Object.class)).isEmpty();
    assertThat(after(world.ask("town", new Ping())).result()).isNull();
  }

  @Test
  void refusalIsUndoneAndHasItsReasonAndRecord() {
    EntityId player = enter();
    Outcome<Integer> refused = after(world.ask(player, new Pay(5)));

    assertThat(refused.reason()).isEqualTo("too poor");
    assertThat(refused.refusal(Lacks.class)).contains(new Lacks(5));
    assertThat(refused.refusal(Unlisted.class)).isEmpty();
    assertThat(refused.failure()).isEmpty();
    assertThatThrownBy(refused::result).isInstanceOf(OutcomeException.class).hasMessage("too poor");
    assertThat(after(world.send(player, new Earn(101))).status()).isEqualTo(Outcome.Status.REFUSED);
    assertThat(after(world.ask(player, new Pay(0))).result()).isZero();
    assertThat(world.snapshot().count(PLAYER)).isOne();
  }

  @Test
  void requestFollowsAnEntityThatHasLeft() {
    EntityId player = enter();
    CompletableFuture<Outcome<Void>> gone = world.send(player, new Go("cave"));
    CompletableFuture<Outcome<String>> where = world.ask(player, new Where());

    assertThat(after(gone).succeeded()).isTrue();
    assertThat(where).isNotDone();
    assertThat(after(where).result()).isEqualTo("cave");
  }

  @Test
  void mistakesAreNamed() {
    EntityId player = enter();

    assertThat(after(world.ask(player, new Pay(-1))))
        .hasToString(
            "FAILED: refusal Unlisted is not in the model; add it with"
                + " Model.builder().refusals(...)");
    assertThat(after(world.ask("cave", new Enter())))
        .hasToString("NO_ADDRESSEE: dimension \"cave\" has no onRequest hook for Enter");
    assertThatThrownBy(() -> world.send(player, new Pay(1))).hasMessageContaining("use ask");
    assertThatThrownBy(() -> world.ask(player, new Enter()))
        .hasMessageContaining("no onEntityRequest hook");
    assertThatThrownBy(() -> world.ask("town", new Request<Void>() {}))
        .hasMessageContaining("must be a record");
    assertThatThrownBy(
            () ->
                world.executeLocal(
                    all ->
                        all.in(
                            "cave",
                            dim -> {
                              dim.send("town", new Enter());
                              return 0;
                            })))
        .hasMessageContaining("only the host");
    assertThatThrownBy(() -> Model.builder().onEntityMessage(Pay.class, (dim, entity, pay) -> {}))
        .hasMessageContaining("onEntityRequest");
    assertThatThrownBy(
            () -> Model.builder().onEntityRequest(Mutable.class, (dim, entity, ask) -> List.of()))
        .hasMessageContaining("the result of Mutable");
  }
}
