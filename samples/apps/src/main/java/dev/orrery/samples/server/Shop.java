package dev.orrery.samples.server;

import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.Model;
import dev.orrery.RefusedException;
import dev.orrery.Request;
import dev.orrery.ValueField;
import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sells items for real money. A client numbers its orders upwards, so one stored order for each
 * player is enough to know every repeat.
 */
final class Shop {
  static final String OUTBOX = "billing";
  static final ValueField<@Nullable Bill> LAST_BILL = Field.ofValue("last bill", Bill.class);

  private static final Map<String, BigDecimal> PRICES =
      Map.of(Items.GEM, new BigDecimal("0.99"), Items.STONE, new BigDecimal("0.05"));

  /** Answers with the amount that is billed. */
  record Buy(long order, Items.Stack goods) implements Request<BigDecimal> {}

  record Bill(String player, long order, Items.Stack goods, BigDecimal amount) {}

  private Shop() {}

  static void addTo(Model.Builder model) {
    model.outbox(OUTBOX, Bill.class).onEntityRequest(Buy.class, Shop::buy);
  }

  static long lastOrder(Entity player) {
    Bill last = player.get(LAST_BILL);
    return last == null ? 0 : last.order;
  }

  private static BigDecimal buy(Dimension dim, Entity player, Buy buy) {
    Bill last = player.get(LAST_BILL);
    if (last != null && last.order == buy.order && last.goods.equals(buy.goods)) {
      return last.amount; // The client never got the answer.
    }
    if (buy.order <= lastOrder(player)) {
      throw new RefusedException("a new order's number must be above " + lastOrder(player));
    }
    BigDecimal price = PRICES.get(buy.goods.item());
    if (price == null) {
      throw new RefusedException("the shop sells no " + buy.goods.item());
    }
    BigDecimal amount = price.multiply(BigDecimal.valueOf(buy.goods.count()));
    Bill bill = new Bill(player.get(Players.NAME), buy.order, buy.goods, amount);
    Items.give(player, buy.goods);
    player.set(LAST_BILL, bill);
    dim.emit(bill);
    return amount;
  }
}
