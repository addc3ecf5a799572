package dev.orrery.outbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.OutboxConsumer;
import dev.orrery.Stepper;
import dev.orrery.Subscription;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What a consumer has been given, and what a receiver that skips known keys makes of that. */
final class Bills implements OutboxConsumer<Record> {
  private final List<Map.Entry<String, Record>> calls = new ArrayList<>();

  Subscription consume(Stepper world) {
    return world.consume(Shops.BILLING, Record.class, this);
  }

  @Override
  public synchronized void accept(String key, Record event) {
    calls.add(Map.entry(key, event));
  }

  synchronized List<String> keys() {
    return calls.stream().map(Map.Entry::getKey).toList();
  }

  synchronized List<Record> events() {
    return calls.stream().map(Map.Entry::getValue).toList();
  }

  /** The event of each key, in the order of first coming. No key may have had two. */
  synchronized List<Record> billed() {
    Map<String, Record> byKey = new LinkedHashMap<>();
    for (Map.Entry<String, Record> call : calls) {
      assertThat(byKey.computeIfAbsent(call.getKey(), key -> call.getValue()))
          .isEqualTo(call.getValue());
    }
    return List.copyOf(byKey.values());
  }

  void assertEachSaleOnceAndInOrder(Stepper world) {
    for (String shop : Shops.NAMES) {
      assertThat(billed())
          .map(Shops.Sale.class::cast)
          .filteredOn(sale -> sale.shop().equals(shop))
          .map(Shops.Sale::number)
          .isEqualTo(IntStream.rangeClosed(1, Shops.sold(world, shop)).boxed().toList());
    }
  }
}
