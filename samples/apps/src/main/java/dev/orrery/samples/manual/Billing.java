package dev.orrery.samples.manual;

import dev.orrery.Model;
import dev.orrery.Outcome;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Bills a purchase in the run after the one that made it. */
public class Billing {
  record Buy(String player) {}

  record Purchase(String player, int cents) {}

  public static void main(String[] args) {
    Model model =
        Model.builder()
            .outbox("billing", Purchase.class)
            .dimension(
                "shop",
                d -> d.onMessage(Buy.class, (dim, buy) -> dim.emit(new Purchase(buy.player(), 99))))
            .build();
    Settings settings = Settings.builder().saveFolder(Path.of(args[0])).build();
    try (Simulation simulation = Simulation.start(model, settings)) {
      CompletableFuture<Outcome<Void>> bought = simulation.send("shop", new Buy("ada"));
      simulation.step();
      System.out.println(bought.join().status() + ", waiting: " + simulation.backlog("billing"));
    }

    Map<String, Purchase> bank = new ConcurrentHashMap<>();
    CompletableFuture<Purchase> billed = new CompletableFuture<>();
    try (Simulation simulation = Simulation.start(model, settings)) {
      simulation.consume(
          "billing",
          Purchase.class,
          (key, purchase) -> {
            if (bank.putIfAbsent(key, purchase) == null) billed.complete(purchase);
          });
      System.out.println("billed: " + billed.join());
    }
  }
}
