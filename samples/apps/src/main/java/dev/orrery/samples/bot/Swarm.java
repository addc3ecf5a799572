package dev.orrery.samples.bot;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntSupplier;

/** Bots that play together. */
public record Swarm(List<Bot> bots) implements AutoCloseable {
  private static final List<Fault> FAULTS = List.of(Fault.RUBBISH, Fault.STALL, Fault.HANG_UP);

  /**
   * Starts bots named {@code PREFIX-1} and so on. The first {@code faulty} of them take the faults
   * in turn. The other arguments are those of a {@link Bot.Plan}.
   */
  public static Swarm start(
      String prefix,
      int count,
      int faulty,
      IntSupplier port,
      int range,
      Consumer<String> receipts) {
    List<Bot> bots = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Fault fault = i < faulty ? FAULTS.get(i % FAULTS.size()) : Fault.NONE;
      bots.add(new Bot(new Bot.Plan(prefix + "-" + (i + 1), port, range, fault, receipts)));
    }
    bots.forEach(Bot::start);
    return new Swarm(List.copyOf(bots));
  }

  /** The sums of the bots' {@linkplain Bot#counts counts}. */
  public Map<String, Long> counts() {
    Map<String, Long> sums = new TreeMap<>();
    bots.forEach(bot -> bot.counts().forEach((what, n) -> sums.merge(what, n, Long::sum)));
    return sums;
  }

  /** Closes all bots, and then throws the first failure. */
  @Override
  public void close() {
    IllegalStateException first = null;
    for (Bot bot : bots) {
      try {
        bot.close();
      } catch (IOException | IllegalStateException e) {
        first = first == null ? new IllegalStateException(e.getMessage(), e) : first;
      }
    }
    if (first != null) {
      throw first;
    }
  }
}
