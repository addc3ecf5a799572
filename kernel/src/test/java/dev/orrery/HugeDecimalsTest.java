package dev.orrery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.math.BigDecimal;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class HugeDecimalsTest {
  private static final ValueField<BigDecimal> TILL =
      Field.ofValue("till", BigDecimal.class, BigDecimal.ZERO);
  private static final Model MODEL =
      Model.builder()
          .shared(TILL)
          .commands(Pay.class, Later.class)
          .onEntityMessage(Price.class, (dim, entity, price) -> {})
          .dimension("shop", d -> d.onMessage(Price.class, (dim, price) -> {}))
          .build();

  sealed interface Bill {}

  record Price(BigDecimal amount) implements Bill {}

  record Split(ValueMap<String, ValueList<Bill>> shares) implements Bill {}

  record Pay(Bill bill) implements Command<Boolean> {
    @Override
    public Boolean run(World world) {
      return true;
    }
  }

  record Later(Command<Boolean> command) implements Command<Boolean> {
    @Override
    public Boolean run(World world) {
      return world.run(command);
    }
  }

  private static Bill twice(Bill bill) {
    return new Split(ValueMap.of("both", ValueList.of(bill, bill)));
  }

  @Test
  void theHostCannotBringOneIn() {
    try (LocalSimulation world = LocalSimulation.start(MODEL)) {
      for (String text : List.of("1E+999999999", "0E-99999999", "1E+1000")) {
        Price price = new Price(new BigDecimal(text));
        List<ThrowingCallable> calls =
            List.of(
                () -> world.send("shop", price),
                () -> world.send(new EntityId(1), price),
                () -> world.submit(new Pay(twice(price))),
                () -> world.execute(new Later(new Pay(price))),
                () -> world.execute(Commands.set(TILL, price.amount())));
        for (ThrowingCallable call : calls) {
          assertThatIllegalArgumentException()
              .isThrownBy(call)
              .withMessageContaining("1000 digits");
        }
      }
    }
  }

  @Test
  void theLongestThatIsAllowedPassesHoweverOftenItIsHeld() {
    Bill bill = new Price(new BigDecimal("9".repeat(1000) + "." + "9".repeat(1000)));
    for (int i = 0; i < 60; i++) {
      bill = twice(bill);
    }
    try (LocalSimulation world = LocalSimulation.start(MODEL)) {
      assertThat(world.execute(new Pay(bill))).isTrue();
    }
  }
}
