package dev.orrery.outbox;

import static dev.orrery.outbox.Shops.BILLING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Model;
import dev.orrery.OutboxConsumer;
import dev.orrery.Outcome;
import dev.orrery.cluster.ClusterNode;
import dev.orrery.disk.Disk;
import dev.orrery.disk.Volume;
import dev.orrery.machine.Machine;
import dev.orrery.machine.Rig;
import dev.orrery.machine.SimulatedNetwork;
import dev.orrery.oracle.Dice;
import dev.orrery.oracle.ScriptedCluster;
import dev.orrery.outbox.Shops.Buy;
import dev.orrery.outbox.Shops.BuyIn;
import dev.orrery.outbox.Shops.Sale;
import dev.orrery.runtime.SaveSettings;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.SimulationRuntime;
import dev.orrery.runtime.internal.thread.Threads;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Holds a receiver that skips known keys to the sales that the world has made, whatever crashes.
 * {@code -Doutbox.seeds=N} runs the first N seeds.
 */
@Timeout(value = 1, unit = TimeUnit.DAYS) // The batch can be made as long as one likes.
class OutboxSimulatorTest {
  private static final Settings SETTINGS = Settings.builder().threads(2).tickRate(0).build();

  private final Set<String> met = new HashSet<>();

  /** A call of the consumer, and how many calls the disk had had by then. */
  private record Call(int diskCalls, String key, Sale sale) {}

  private static void forSeeds(int byDefault, BiConsumer<Rig, Long> trial) {
    Rig.start(
            rig -> {
              for (long seed = 1; seed <= Integer.getInteger("outbox.seeds", byDefault); seed++) {
                try {
                  trial.accept(rig, seed);
                } catch (AssertionError | RuntimeException e) {
                  throw new AssertionError("seed " + seed + " fails: " + e.getMessage(), e);
                }
              }
            })
        .join();
  }

  private static Model model(Dice dice) {
    return Shops.model(
        dice.oneIn(2) ? 4 : 1000,
        d -> d.onStart(Shops::sell).onTick(Shops::sellIfThereIsRoom).onStop(Shops::sell));
  }

  @Test
  void eachSaleIsBilledOnceWhereverTheProcessIsKilledOrThePowerIsCut() {
    forSeeds(
        20,
        (rig, seed) ->
            rig.onMachine(
                seed, SETTINGS, (machine, runtime) -> crashFiveTimes(machine, runtime, seed)));
    assertThat(met).contains("a repeat", "a full outbox");
  }

  private void crashFiveTimes(Machine machine, SimulationRuntime runtime, long seed) {
    Dice dice = new Dice(seed);
    Model model = model(dice);
    Settings.Builder settings =
        SETTINGS.toBuilder()
            .journal(
                dice.oneIn(3)
                    ? dice.among(List.of(SaveSettings.Journal.values()))
                    : SaveSettings.Journal.ON);
    Bills bills = new Bills();
    Disk disk = new Disk();
    for (int crash = 0; crash < 5; crash++) {
      List<Call> calls = new ArrayList<>();
      Disk used = disk;
      used.beforeEachCall(Machine::dawdle);
      try (Simulation world = runtime.start(model, settings.saveStore(used.store()).build())) {
        if (!dice.oneIn(4)) {
          world.consume(
              BILLING,
              Sale.class,
              flaky(dice, (key, sale) -> calls.add(new Call(used.calls(), key, sale))));
        }
        for (int move = 0; move < 15; move++) {
          move(machine, world, dice, true);
        }
        machine.hang(Set.of());
      }
      // With hindsight, the crash can come at any call that the disk has had.
      int at =
          calls.isEmpty() || dice.oneIn(2)
              ? dice.below(used.calls() + 1)
              : dice.among(calls).diskCalls;
      calls.stream()
          .filter(call -> call.diskCalls <= at)
          .forEach(call -> bills.accept(call.key, call.sale));
      Volume all = used.after(at);
      disk = new Disk(dice.among(List.of(all, all.lost(), all.torn(dice.anyLong()))));
    }
    try (Simulation world = runtime.start(model, settings.saveStore(disk.store()).build())) {
      bills.consume(world);
      check(machine, world, bills);
    }
  }

  @Test
  void eachSaleIsBilledOnceWhicheverNodeIsLostOrLeaves() {
    forSeeds(8, (rig, seed) -> rig.onMachine(seed, machine -> loseANode(rig, machine, seed)));
    assertThat(met).contains("a full outbox");
  }

  /**
   * The host is on the third node. The consumer is there too, or at first on the node that goes.
   */
  private void loseANode(Rig rig, Machine machine, long seed) {
    Dice dice = new Dice(seed);
    ScriptedCluster cluster =
        new ScriptedCluster(
            rig,
            model(dice),
            3,
            SETTINGS.toBuilder().set("orrery.cluster.placement", "east=n0,west=n1"));
    Simulation world = cluster.simulationOn(2);
    int victim = (int) (seed % 2);
    boolean consumerGoes = seed % 4 >= 2;
    Bills bills = new Bills();
    cluster
        .simulationOn(consumerGoes ? victim : 2)
        .consume(BILLING, Sale.class, flaky(dice, bills));
    for (int move = dice.below(10); move > 0; move--) {
      move(machine, world, dice, false);
    }
    AtomicBoolean isGone = new AtomicBoolean(seed % 7 == 0 || seed % 8 == 0);
    if (isGone.get()) {
      ClusterNode.of(cluster.simulationOn(victim)).leave();
    } else {
      machine.afterTurns(
          dice.below(400),
          () -> {
            cluster.lose(victim, dice.among(List.of(SimulatedNetwork.Loss.values())));
            isGone.set(true);
          });
    }
    for (int move = 0; move < 6; move++) {
      move(machine, world, dice, false);
    }
    machine.runUntil(isGone::get);
    cluster.awaitLossesKnown();
    if (consumerGoes) {
      bills.consume(world);
    }
    check(machine, world, bills);
    cluster.closeFrom(2);
  }

  @Test
  void nothingIsDeliveredWhileTheDiskFails() {
    forSeeds(
        5,
        (rig, seed) ->
            rig.onMachine(
                seed,
                SETTINGS,
                (machine, runtime) -> {
                  Disk disk = new Disk();
                  Bills bills = new Bills();
                  Settings.Builder settings =
                      SETTINGS.toBuilder().saveStore(disk.store()).journal(SaveSettings.Journal.ON);
                  try (Simulation world = runtime.start(Shops.model(9), settings.build())) {
                    disk.fail(Disk.Fault.FOR_GOOD, 0);
                    Future<?> sale = world.submit(new BuyIn("east"));
                    bills.consume(world);
                    machine.runUntil(sale::isDone);
                    assertThat(world.backlog(BILLING)).isOne();
                    assertThat(bills.keys()).isEmpty();

                    disk.heal();
                    Future<?> save = world.save();
                    machine.runUntil(save::isDone);
                    check(machine, world, bills);
                  }
                }));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The world's own counts say what was sold.
  private void move(Machine machine, Simulation world, Dice dice, boolean isOneJvm) {
    String shop = dice.among(Shops.NAMES);
    switch (dice.below(isOneJvm ? 10 : 8)) {
      case 0, 1 -> world.send(shop, new Buy(dice.oneIn(4))).thenAccept(this::note);
      case 2, 3 -> world.submit(new BuyIn(shop)).thenAccept(this::note);
      case 4, 5 -> machine.waitingOnlyFor(Set.of(), world::step);
      case 6 -> world.save();
      case 7, 8 -> machine.rest(dice.below(150));
      default -> machine.hang(dice.oneIn(2) ? Set.of() : Set.of(anyHang(dice)));
    }
  }

  private static Threads.Use anyHang(Dice dice) {
    return dice.among(List.of(Threads.Use.JOURNAL, Threads.Use.SAVES, Threads.Use.DELIVERIES));
  }

  private void note(Outcome<?> outcome) {
    if (outcome.reason().contains("is full")) {
      met.add("a full outbox");
    }
  }

  /** It fails after its work, and never twice in a row, since the simulator ends no long pause. */
  private static OutboxConsumer<Sale> flaky(Dice dice, OutboxConsumer<? super Sale> consumer) {
    Set<String> failed = new HashSet<>();
    return (key, sale) -> {
      consumer.accept(key, sale);
      if (dice.oneIn(10) && failed.add(key)) {
        throw new IllegalStateException("the reply was lost");
      }
    };
  }

  private void check(Machine machine, Simulation world, Bills bills) {
    int sold = Shops.NAMES.stream().mapToInt(shop -> Shops.sold(world, shop)).sum();
    machine.runUntil(() -> new HashSet<>(bills.events()).size() >= sold);
    for (int looks = 0; world.backlog(BILLING) > 0; looks++) {
      assertThat(looks).as("looks at a backlog that stays").isLessThan(200);
      machine.rest(100);
    }
    bills.assertEachSaleOnceAndInOrder(world);
    if (bills.keys().size() > bills.billed().size()) {
      met.add("a repeat");
    }
  }
}
