package dev.orrery.samples.manual;

import dev.orrery.Command;
import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.Outcome;
import dev.orrery.runtime.Simulation;
import java.util.concurrent.CompletableFuture;

/** A host that adds a player, sends the player's input, and listens for events. */
public class Chat {
  static final Kind PLAYER = Kind.of("player");

  record Join(String dimension) implements Command.InDimension<EntityId> {
    @Override
    public EntityId runIn(Dimension dim) {
      return dim.spawn(PLAYER).id();
    }
  }

  record Say(String text) {}

  record Said(EntityId player, String text) {}

  static void say(Dimension dim, Entity player, Say say) {
    if (say.text().isBlank()) throw new IllegalArgumentException("nothing to say");
    dim.emit(new Said(player.id(), say.text()));
  }

  public static void main(String[] args) {
    Model model =
        Model.builder()
            .kinds(PLAYER)
            .addressable(PLAYER)
            .commands(Join.class)
            .events(Said.class)
            .onEntityMessage(Say.class, Chat::say)
            .dimension("lobby", d -> {})
            .build();
    try (Simulation simulation = Simulation.start(model)) {
      CompletableFuture<Said> heard = new CompletableFuture<>();
      simulation.listen(Said.class, event -> heard.complete(event.value()));

      EntityId player = simulation.execute(new Join("lobby"));
      CompletableFuture<Outcome<Void>> good = simulation.send(player, new Say("hello"));
      CompletableFuture<Outcome<Void>> bad = simulation.send(player, new Say(""));
      simulation.step();

      System.out.println(good.join().status());
      System.out.println(bad.join().status() + ": " + bad.join().reason());
      System.out.println(heard.join());
    }
  }
}
