package dev.orrery.internal.tick;

import dev.orrery.internal.dimension.Output;
import dev.orrery.internal.probe.Probe;
import dev.orrery.internal.shard.Teleports;
import dev.orrery.internal.teleport.TicketLog;
import java.util.ArrayList;
import java.util.List;

/** Takes what hooks and commands hand to the world, and keeps each thing until its time. */
public final class OutputRouter {
  public final EventLog events;
  public final TicketLog tickets = new TicketLog();

  private final DimensionRegistry registry;
  private final Probe.Slot probes;

  /** Commands from before the last boundary ended. They wait for the end of the next tick. */
  private final List<Output.CommandCall> waiting;

  private final List<Output.CommandCall> fresh = new ArrayList<>();
  private final List<Output.MailResult> mailResults = new ArrayList<>();
  private Teleports.Counts traffic = Teleports.Counts.NONE;

  public OutputRouter(
      DimensionRegistry registry,
      List<Output.CommandCall> waiting,
      EventLog events,
      Probe.Slot probes) {
    this.probes = probes;
    this.registry = registry;
    this.waiting = new ArrayList<>(waiting);
    this.events = events;
  }

  /** Takes an output of a hook. */
  void fromHook(Output output) {
    accept(output, fresh);
  }

  /** Takes an output of a command that has succeeded. */
  public void fromCommand(Output output) {
    accept(output, waiting);
  }

  /** Counts teleports that have all ended. */
  public void count(Teleports teleports) {
    if (teleports.counts().departed() > 0) {
      traffic = traffic.plus(teleports.counts());
      events.add(teleports);
      if (probes.probe != null) {
        teleports.reportTo(probes.probe);
      }
    }
  }

  public void forgetTraffic() {
    traffic = Teleports.Counts.NONE;
  }

  /** The teleports since the start. */
  public Teleports.Counts traffic() {
    return traffic;
  }

  /** The commands that are a part of the state at a boundary. The caller must not keep the list. */
  public List<Output.CommandCall> waitingOrders() {
    return waiting;
  }

  /** The commands to run now. Those that wait for the end of a tick come first, after one. */
  public List<Output.CommandCall> takeOrders(boolean afterTick) {
    if (afterTick) {
      fresh.addAll(0, take(waiting));
    }
    return take(fresh);
  }

  public List<Output.MailResult> takeMailResults() {
    return take(mailResults);
  }

  private void accept(Output output, List<Output.CommandCall> orders) {
    if (output instanceof Output.Message letter) {
      registry.deliver(letter.to(), letter.message());
    } else if (output instanceof Output.CommandCall order) {
      orders.add(order);
    } else if (output instanceof Output.Emitted news) {
      events.add(news.from(), news.event());
    } else {
      mailResults.add((Output.MailResult) output);
    }
  }

  private static <T> List<T> take(List<T> list) {
    List<T> taken = list.isEmpty() ? List.of() : List.copyOf(list);
    list.clear();
    return taken;
  }
}
