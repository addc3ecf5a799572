package dev.orrery.samples.manual;

import dev.orrery.Command;
import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.Outcome;
import dev.orrery.RefusedException;
import dev.orrery.Request;
import dev.orrery.ValueField;
import dev.orrery.runtime.Simulation;
import java.util.concurrent.CompletableFuture;

/** A host that adds a player, sends the player's input, and listens for events. */
public class Chat {
  static final ValueField<String> NAME = Field.ofValue("name", String.class, "guest");
  static final Kind PLAYER = Kind.of("player", NAME);

  record Join(String dimension) implements Command.InDimension<EntityId> {
    @Override
    public EntityId runIn(Dimension dim) {
      return dim.spawn(PLAYER).id();
    }
  }

  record Say(String text) {}

  record Rename(String name) implements Request<String> {}

  record TooLong(int limit) {}

  record Said(EntityId player, String text) {}

  static void say(Dimension dim, Entity player, Say say) {
    if (say.text().isBlank()) throw new RefusedException("nothing to say");
    dim.emit(new Said(player.id(), say.text()));
  }

  static String rename(Dimension dim, Entity player, Rename rename) {
    if (rename.name().length() > 8) throw new RefusedException("too long", new TooLong(8));
    String before = player.get(NAME);
    player.set(NAME, rename.name());
    return before;
  }

  public static void main(String[] args) {
    Model model =
        Model.builder()
            .kinds(PLAYER)
            .addressable(PLAYER)
            .commands(Join.class)
            .events(Said.class)
            .refusals(TooLong.class)
            .onEntityMessage(Say.class, Chat::say)
            .onEntityRequest(Rename.class, Chat::rename)
            .dimension("lobby", d -> {})
            .build();
    try (Simulation simulation = Simulation.start(model)) {
      CompletableFuture<Said> heard = new CompletableFuture<>();
      simulation.listen(Said.class, event -> heard.complete(event.value()));

      EntityId player = simulation.execute(new Join("lobby"));
      CompletableFuture<Outcome<Void>> good = simulation.send(player, new Say("hello"));
      CompletableFuture<Outcome<Void>> bad = simulation.send(player, new Say(""));
      CompletableFuture<Outcome<String>> renamed = simulation.ask(player, new Rename("ant"));
      CompletableFuture<Outcome<String>> refused = simulation.ask(player, new Rename("centipede"));
      simulation.step();

      System.out.println(good.join().status());
      System.out.println(bad.join().status() + ": " + bad.join().reason());
      System.out.println("was " + renamed.join().result());
      System.out.println(refused.join().refusal(TooLong.class).orElseThrow());
      System.out.println(heard.join());
    }
  }
}
