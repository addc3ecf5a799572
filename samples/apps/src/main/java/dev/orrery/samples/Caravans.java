package dev.orrery.samples;

import dev.orrery.Admission;
import dev.orrery.Dimension;
import dev.orrery.DimensionBuilder;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.Kind;
import dev.orrery.LongField;
import dev.orrery.MapField;
import dev.orrery.Model;
import dev.orrery.Query;
import dev.orrery.Refusal;

/** The manual's example: caravans carry wool between two towns, each with a guard on its back. */
public final class Caravans {
  public static final IntField FATIGUE = Field.ofInt("fatigue");
  public static final MapField<String, Integer> CARGO =
      Field.ofMap("cargo", String.class, Integer.class);
  public static final Kind CARAVAN = Kind.of("caravan", FATIGUE, CARGO);
  public static final Kind GUARD = Kind.of("guard", FATIGUE);
  public static final LongField WOOL_SOLD = Field.ofLong("wool sold");

  record Depart(String destination) {}

  record Receipt(int bales) {}

  private Caravans() {}

  /** The model. */
  public static Model model() {
    return Model.builder()
        .kinds(CARAVAN, GUARD)
        .onEntityTimer(Depart.class, Caravans::depart)
        .dimensionType("town", Caravans::town)
        .dimension("Ghent", "town")
        .dimension("Bruges", "town")
        .build();
  }

  static void town(DimensionBuilder town) {
    town.variables(WOOL_SOLD)
        .onCreate(Caravans::equip)
        .onTick("rest", Caravans::rest)
        .admit(Caravans::inspect)
        .onArrival(Caravans::unload)
        .onReturn((dim, back, refusal) -> tryAgain(back, refusal))
        .onMessage(
            Receipt.class, (dim, receipt) -> dim.variables().add(WOOL_SOLD, receipt.bales()));
  }

  static void equip(Dimension dim) {
    Entity caravan = dim.spawn(CARAVAN);
    dim.spawn(GUARD).attachTo(caravan);
    caravan.setTimer(1, new Depart(dim.name().equals("Ghent") ? "Bruges" : "Ghent"));
  }

  static void depart(Dimension dim, Entity caravan, Depart order) {
    caravan.get(CARGO).putIfAbsent("wool", dim.random("loading").nextInt(1, 10));
    caravan.teleportTo(order.destination());
  }

  static Admission inspect(Dimension dim, Entity caravan, String source) {
    return dim.tick() % 7 == 0 ? Admission.refuse("it is Sunday") : Admission.ADMIT;
  }

  static void unload(Dimension dim, Entity arrival, String source) {
    arrival.add(FATIGUE, 5);
    if (arrival.has(CARGO)) {
      dim.send(source, new Receipt(arrival.get(CARGO).getOrDefault("wool", 0)));
      arrival.get(CARGO).clear();
      arrival.setTimer(3, new Depart(source));
    }
  }

  static void tryAgain(Entity back, Refusal refusal) {
    if (back.has(CARGO)) {
      back.setTimer(1, new Depart(refusal.destination()));
    }
  }

  static void rest(Dimension dim) {
    dim.forEachSlice(
        Query.having(FATIGUE),
        slice -> {
          int[] fatigue = slice.write(FATIGUE);
          for (int i = slice.start(); i < slice.end(); i++) {
            fatigue[i] = Math.max(0, fatigue[i] - 1);
          }
        });
  }
}
