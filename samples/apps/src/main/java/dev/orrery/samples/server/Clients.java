package dev.orrery.samples.server;

import dev.orrery.Event;
import dev.orrery.Listener;
import dev.orrery.runtime.Simulation;
import dev.orrery.samples.server.net.LineServer;
import java.util.HashMap;
import java.util.Map;

/** The players' way into a {@link Server}. */
public final class Clients {
  private Clients() {}

  /** Starts a network, with a {@link Client} for each connection and a refresh after each tick. */
  public static void serve(Simulation simulation, LineServer network) {
    simulation.execute(new Logins.LogOutAll());
    simulation.listen(Event.TickEnded.class, Listener.early(tick -> network.refresh()));
    Map<String, Client> byName = new HashMap<>();
    network.start(connection -> new Client(simulation, connection, byName));
  }
}
