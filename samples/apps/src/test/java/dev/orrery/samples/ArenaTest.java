package dev.orrery.samples;

import static dev.orrery.samples.Arena.FIGHTER;
import static dev.orrery.samples.Arena.POTIONS;
import static dev.orrery.samples.Arena.STOCK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Changes;
import dev.orrery.Commands;
import dev.orrery.EntityId;
import dev.orrery.Field;
import dev.orrery.Outcome;
import dev.orrery.Residents;
import dev.orrery.Scores;
import dev.orrery.Snapshot;
import dev.orrery.runtime.Simulation;
import dev.orrery.samples.Arena.Enter;
import dev.orrery.samples.Arena.LogIn;
import dev.orrery.samples.Arena.LogOut;
import dev.orrery.samples.Arena.Prize;
import dev.orrery.samples.Arena.Sold;
import dev.orrery.samples.Arena.Strike;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The manual quotes these tests. */
class ArenaTest {
  private final Simulation simulation = Simulation.start(Arena.model());

  @AfterEach
  void close() {
    simulation.close();
  }

  @Test
  void lastPotionGoesToTheFirstPitAndTheOtherBuyerKeepsItsGold() {
    List<String> news = new CopyOnWriteArrayList<>();
    simulation.listen(Sold.class, event -> news.add(event.value().buyer() + " bought a potion"));

    EntityId red = simulation.execute(new Enter("south", "red"));
    EntityId blue = simulation.execute(new Enter("north", "blue"));
    simulation.submit(Commands.set(STOCK, 1));
    CompletableFuture<Outcome<Void>> strike = simulation.send(red, new Strike(12));
    simulation.send(blue, new Strike(12));
    simulation.step(2);

    List<Scores.Entry> richest = simulation.read(world -> world.scores("gold").top(10));

    simulation.close();
    assertThat(strike.join().succeeded()).isTrue();
    assertThat(news).containsExactly("blue bought a potion");
    assertThat(richest).containsExactly(new Scores.Entry("red", 13), new Scores.Entry("blue", 2));
  }

  @Test
  void changesListTheBuyer() {
    EntityId red = simulation.execute(new Enter("north", "red"));
    simulation.send(red, new Strike(10));
    Map<EntityId, List<Field>> toSend = new HashMap<>();

    Snapshot before = simulation.snapshot();
    simulation.step();
    for (Changes.EntityChange change :
        simulation.snapshot().changesSince(before).entities("north")) {
      toSend.put(change.id(), change.fields());
    }

    assertThat(toSend).isEqualTo(Map.of(red, List.of(POTIONS)));
  }

  @Test
  void fighterLogsBackIntoAPitThatComesAndGoes() {
    EntityId red = simulation.execute(new Enter("north", "red"));
    simulation.execute(new LogOut(red));

    simulation.execute(Commands.addDimension("final", "pit", new Prize(5)));
    simulation.execute(new LogIn("red", "final"));
    simulation.execute(Commands.removeDimension("final", Residents.moveTo("south")));

    assertThat(simulation.snapshot().dimension("south").find(red)).isPresent();

    EntityId guest =
        simulation.executeLocal(world -> world.in("north", dim -> dim.spawn(FIGHTER).id()));

    assertThat(guest).isNotEqualTo(red);
  }
}
