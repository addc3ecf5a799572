package dev.orrery.samples.server;

import dev.orrery.EntityId;
import dev.orrery.Outcome;
import dev.orrery.Request;
import dev.orrery.Stepper;
import dev.orrery.View;
import dev.orrery.ViewUpdate;
import dev.orrery.samples.server.net.Connection;
import dev.orrery.samples.server.net.LineHandler;
import dev.orrery.samples.server.syntax.Lines;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns one connection's lines into input for its player, and its player's view into lines. */
final class Client implements LineHandler {
  private static final int MAX_ERRORS_IN_A_ROW = 20;

  private final Stepper simulation;
  private final Connection connection;

  /** Who steers each player. All clients share it, on the network's thread. */
  private final Map<String, Client> byName;

  private @Nullable String name;
  private @Nullable EntityId player;
  private @Nullable View view;
  private boolean isSyncing;
  private int errors;

  Client(Stepper simulation, Connection connection, Map<String, Client> byName) {
    this.simulation = simulation;
    this.connection = connection;
    this.byName = byName;
  }

  @Override
  public void onLine(String line) {
    try {
      Protocol.parse(line).accept(this);
      errors = 0;
    } catch (IllegalArgumentException mistake) {
      connection.reply("error " + Lines.escape(String.valueOf(mistake.getMessage())));
      if (++errors == MAX_ERRORS_IN_A_ROW) {
        dismiss("too many errors");
      }
    }
  }

  /** The view merges the ticks for which this is not called, so a slow client needs no queue. */
  @Override
  public void onRefresh() {
    ViewUpdate update = view == null ? null : view.poll().orElse(null);
    if (update != null && update.dimension().isEmpty()) {
      dismiss("you have been removed from the game");
    } else if (update != null) {
      connection.send(ViewLines.of(update));
    }
    if (isSyncing) {
      isSyncing = false;
      connection.reply("ok");
    }
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // Nobody is left to tell.
  public void onClose() {
    if (view != null) {
      view.close();
    }
    if (name != null && byName.remove(name, this)) {
      simulation.submit(new Logins.LogOut(name));
    }
  }

  /** The newer connection wins, since the older may be dead without the server's knowing. */
  void logIn(String wanted) {
    Language.require(player == null, "you have logged in already");
    onClose(); // An earlier try may have taken effect.
    name = wanted;
    Client older = byName.put(wanted, this);
    if (older != null) {
      older.dismiss("you have logged in from elsewhere");
    }
    answer(simulation.submit(new Logins.LogIn(wanted)), this::enter);
  }

  void send(Record message) {
    answer(simulation.send(player(), message), none -> "");
  }

  <R> void ask(Request<R> request, Function<R, String> words) {
    answer(simulation.ask(player(), request), words);
  }

  void sync() {
    isSyncing = true;
  }

  void help(String table) {
    connection.reply("ok " + table.replaceAll(" {2,}.*", "").replace("\n", "; "));
  }

  void dismiss(String reason) {
    connection.dismiss(reason);
  }

  private String enter(Logins.Welcome welcome) {
    player = welcome.player();
    view = simulation.openView(ViewLines.around(welcome.player()));
    connection.admit();
    return welcome.player() + " " + welcome.lastOrder();
  }

  private EntityId player() {
    if (player == null) {
      throw new IllegalArgumentException("log in first");
    }
    return player;
  }

  private <R> void answer(CompletableFuture<Outcome<R>> future, Function<R, String> words) {
    connection.replyWhen(
        future,
        outcome ->
            switch (outcome.status()) {
              case DONE -> ("ok " + words.apply(outcome.result())).strip();
              case REFUSED, FAILED -> "refused " + Lines.escape(outcome.reason());
              default -> "retry " + Lines.escape(outcome.reason());
            });
  }
}
