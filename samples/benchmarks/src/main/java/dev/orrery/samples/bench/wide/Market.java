package dev.orrery.samples.bench.wide;

import dev.orrery.Dimension;
import dev.orrery.DoubleField;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.Query;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;

/** A tick of a call auction: traders name new prices, and the best bids meet the best offers. */
final class Market implements Workload {
  private static final DoubleField PRICE = Field.ofDouble("price");
  private static final DoubleField CASH = Field.ofDouble("cash");
  private static final Kind BUYER = Kind.of("buyer", PRICE, CASH);
  private static final Kind SELLER = Kind.of("seller", PRICE, CASH);

  private final List<Trader> buyers = new ArrayList<>();
  private final List<Trader> sellers = new ArrayList<>();
  private final LocalSimulation world;

  private static final class Trader {
    double price;
    double cash;
  }

  Market(int traders) {
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < traders; i++) {
      Trader trader = new Trader();
      trader.price = random.nextDouble();
      (i % 2 == 0 ? buyers : sellers).add(trader);
    }
    world =
        LocalSimulation.start(
            Model.builder()
                .kinds(BUYER, SELLER)
                .dimension("market", d -> d.onCreate(this::populate).onTick(Market::trade))
                .build());
  }

  private void populate(Dimension dim) {
    buyers.forEach(buyer -> dim.spawn(BUYER).set(PRICE, buyer.price));
    sellers.forEach(seller -> dim.spawn(SELLER).set(PRICE, seller.price));
  }

  private static void trade(Dimension dim) {
    for (Entity trader : dim.all(Query.EVERYTHING)) {
      trader.set(PRICE, nextPrice(trader.get(PRICE)));
    }
    Iterator<Entity> offers = dim.sorted(SELLER, PRICE).iterator();
    for (Entity buyer : dim.sortedDescending(BUYER, PRICE)) {
      Entity seller = offers.next();
      if (buyer.get(PRICE) < seller.get(PRICE)) {
        break;
      }
      buyer.add(CASH, -seller.get(PRICE));
      seller.add(CASH, seller.get(PRICE));
    }
  }

  /** The logistic map, which is chaotic and needs no random stream. */
  private static double nextPrice(double price) {
    return 3.99 * price * (1 - price);
  }

  @Override
  public void ours() {
    world.step();
  }

  @Override
  public void plain() {
    buyers.forEach(buyer -> buyer.price = nextPrice(buyer.price));
    sellers.forEach(seller -> seller.price = nextPrice(seller.price));
    List<Trader> bids = new ArrayList<>(buyers);
    List<Trader> offers = new ArrayList<>(sellers);
    bids.sort((one, other) -> Double.compare(other.price, one.price));
    offers.sort((one, other) -> Double.compare(one.price, other.price));
    for (int i = 0; i < bids.size() && bids.get(i).price >= offers.get(i).price; i++) {
      bids.get(i).cash -= offers.get(i).price;
      offers.get(i).cash += offers.get(i).price;
    }
  }

  @Override
  public double ourResult() {
    return world.read(
        view -> view.dimension("market").all(BUYER).stream().mapToDouble(b -> b.get(CASH)).sum());
  }

  @Override
  public double plainResult() {
    return buyers.stream().mapToDouble(buyer -> buyer.cash).sum();
  }

  @Override
  public void close() {
    world.close();
  }
}
