package dev.orrery.oracle;

import dev.orrery.Model;
import dev.orrery.SimulationException;
import dev.orrery.cluster.ClusterNode;
import dev.orrery.cluster.internal.node.Node;
import dev.orrery.cluster.internal.setup.ClusterSettings;
import dev.orrery.cluster.internal.setup.NodeFingerprint;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.machine.SimulatedNetwork;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.internal.host.SimulationClient;
import dev.orrery.runtime.internal.thread.Threads;
import dev.orrery.runtime.internal.thread.Waiting;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.apache.pekko.actor.typed.ActorSystem;

/** One node of a simulated cluster, with its host and all that the host has seen. */
final class SimulatedNode {
  final SimulatedNetwork.Member member;
  final Node node;

  /** For each dimension, how often its start hooks have run here with no stop hooks since. */
  final Map<String, Integer> unansweredStarts = new TreeMap<>();

  /** Null until the world has started here. */
  Simulation simulation;

  RealHost host;
  boolean isLeaving;

  private final ExecutorService hostThread;
  private final List<Heard> heard = new ArrayList<>();

  /** The first event that its listener must hear, or null until the leader knows of that. */
  private Position firstEvent;

  /** The place of an event in a run. */
  record Position(long tick, long sequence) implements Comparable<Position> {
    static Position of(String line) {
      int dot = line.indexOf('.');
      return new Position(
          Long.parseLong(line.substring(0, dot)),
          Long.parseLong(line.substring(dot + 1, line.indexOf(' '))));
    }

    @Override
    public int compareTo(Position other) {
      return tick == other.tick
          ? Long.compare(sequence, other.sequence)
          : Long.compare(tick, other.tick);
    }
  }

  private record Heard(Position position, String line, boolean isReplay) {}

  SimulatedNode(
      SimulatedNetwork.Member member,
      Model model,
      Settings settings,
      NodeFingerprint fingerprint,
      ActorSystem<?> system) {
    this.member = member;
    ClusterSettings own = new ClusterSettings(settings);
    node = new Node((ModelDef) model, null, own, fingerprint, system, member, member.process);
    // Only one, since closing waits under a lock, and a second would block outside the machine.
    hostThread = member.process.fixed(Threads.Use.CLUSTER, 1, Thread::new);
  }

  /** Has the host wait for the start, and then listen. It waits. */
  void start(Scenario scenario, Supplier<Position> nextEvent) {
    simulation = node.awaitStart();
    host =
        new RealHost(
            simulation,
            scenario,
            false,
            event ->
                heard.add(
                    new Heard(
                        new Position(event.tick(), event.sequence()),
                        RealHost.line(event),
                        event.isReplay())));
    // One node's calls are taken in order, so by the answer the leader has the listener.
    ClusterNode.of(simulation).placement();
    Position next = nextEvent.get();
    // A world that a lost host had set running may be ahead of the oracle.
    boolean isAhead = next.tick > 0 && next.compareTo(new Position(simulation.tick(), 0)) <= 0;
    firstEvent =
        isAhead || simulation.tick() > next.tick ? new Position(simulation.tick() + 1, 0) : next;
  }

  boolean isLost() {
    return member.isLost();
  }

  /** Whether its host listens, and it has been neither lost nor asked to leave. */
  boolean isReady() {
    return firstEvent != null && !isLost() && !isLeaving;
  }

  Position firstEvent() {
    return firstEvent;
  }

  /** Has the host do something on its own thread. Only on a lost node may that throw. */
  Future<?> run(Runnable work) {
    CompletableFuture<Boolean> done = new CompletableFuture<>();
    hostThread.execute(
        () -> {
          try {
            work.run();
          } catch (SimulationException | IllegalStateException e) {
            if (!isLost()) {
              throw new AssertionError("the host of " + this + " gets " + e, e);
            }
          }
          done.complete(true);
        });
    return done;
  }

  /** Waits for a save, by which the host has had the events and outcomes so far. */
  void save() {
    Waiting.forReply(simulation.save(), "save");
    ((SimulationClient) simulation).connection.awaitDeliveries();
  }

  boolean hasHeardAnEventAgain() {
    return heard.stream().map(Heard::position).distinct().count() < heard.size();
  }

  /**
   * How what its listener has heard differs from a run's events, if it does.
   *
   * @param toTheEnd whether it must have heard the last of them by now
   */
  Optional<String> differenceInEvents(List<String> events, boolean toTheEnd) {
    Set<String> all = new HashSet<>(events);
    Set<Position> seen = new HashSet<>();
    List<String> news = new ArrayList<>();
    for (Heard next : heard) {
      boolean isNews = seen.add(next.position);
      if (isLost() && next.line.contains("SimulationFailed")) {
        break;
      } else if (!all.contains(next.line)) {
        return Optional.of(this + " has heard of " + next.line + ", which never was");
      } else if (!isNews && !next.isReplay) {
        return Optional.of(this + " has heard of " + next.line + " again, and not as a replay");
      } else if (isNews && isDue(next.position)) {
        news.add(next.line);
      }
    }
    return Observation.firstDifference(
            news,
            events.stream()
                .filter(line -> isDue(Position.of(line)))
                .limit(toTheEnd ? Long.MAX_VALUE : news.size())
                .toList())
        .map(difference -> "the events of " + this + " differ:" + difference);
  }

  /**
   * How its outcomes differ from the oracle's, if they do. A host that is lost may lack any, and
   * input that it has not seen succeed may have been lost with it.
   */
  Optional<String> differenceInOutcomes(Map<Integer, String> expected) {
    return (host == null ? Map.<Integer, String>of() : host.outcomes())
        .entrySet().stream()
            .filter(outcome -> !isLost() || outcome.getValue().startsWith("DONE"))
            .filter(outcome -> !outcome.getValue().equals(expected.get(outcome.getKey())))
            .findFirst()
            .map(
                outcome ->
                    "on %s, input %s ends as %s, and not as %s"
                        .formatted(
                            this,
                            outcome.getKey(),
                            outcome.getValue(),
                            expected.get(outcome.getKey())));
  }

  @Override
  public String toString() {
    return member.self().path();
  }

  private boolean isDue(Position event) {
    return firstEvent != null && event.compareTo(firstEvent) >= 0;
  }
}
