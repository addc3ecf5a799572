package dev.orrery.oracle;

import dev.orrery.Event;
import dev.orrery.FailurePolicy;
import dev.orrery.Listener;
import dev.orrery.Model;
import dev.orrery.Snapshot;
import dev.orrery.Stepper;
import dev.orrery.Subscription;
import dev.orrery.cluster.LocalNodes;
import dev.orrery.runtime.SaveSettings;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Runs a model on a cluster, with its host on any node, while others join, leave and are lost. */
record ClusterEngine(Path temp, Dice dice, boolean crashes) implements Engine {
  @Override
  public String name() {
    return "a cluster";
  }

  @Override
  public List<Keeper.Way> ways() {
    return List.of(Keeper.Way.SNAPSHOT);
  }

  @Override
  public boolean runsLambdas() {
    return false;
  }

  @Override
  public Stepper start(Model model) {
    return start(settings -> Simulation.start(model, settings));
  }

  @Override
  public Stepper start(Snapshot snapshot) {
    return start(settings -> Simulation.start(snapshot, settings));
  }

  private Stepper start(Function<Settings, Simulation> starter) {
    Settings.Builder settings =
        (crashes ? LocalNodes.quickToGiveUp() : LocalNodes.settings())
            .seed(1)
            .jobsDueAfter(1)
            .onFailure(FailurePolicy.QUARANTINE);
    if (crashes || dice.oneIn(2)) {
      settings
          .saveFolder(temp.resolve("cluster " + dice.anyLong()))
          .journal(SaveSettings.Journal.ON)
          .saveEveryTicks(3 + dice.below(9));
    }
    LocalNodes nodes = new LocalNodes(starter, settings, crashes ? 3 : 2 + dice.below(2));
    Simulation host = dice.among(nodes.all());
    InvocationHandler meddler =
        (proxy, method, arguments) -> {
          if (method.getName().equals("listen")) {
            return listenOnce(host, (Listener<?>) arguments[1]);
          }
          if (List.of("step", "runUntil").contains(method.getName()) && dice.oneIn(25)) {
            upset(nodes, host);
          }
          try {
            return method.invoke(host, arguments);
          } catch (InvocationTargetException e) {
            throw e.getCause();
          } finally {
            if (method.getName().equals("close")) {
              nodes.close();
            }
          }
        };
    return (Stepper)
        Proxy.newProxyInstance(
            getClass().getClassLoader(), new Class<?>[] {Stepper.class}, meddler);
  }

  private void upset(LocalNodes nodes, Simulation host) {
    List<Simulation> others = nodes.all().stream().filter(node -> node != host).toList();
    if (others.size() < (crashes ? 2 : 1) || (others.size() < 3 && dice.oneIn(3))) {
      nodes.join();
    } else if (crashes && !dice.oneIn(3)) {
      nodes.crash(dice.among(others));
    } else {
      nodes.leave(dice.among(others));
    }
  }

  /** Drops the events that it hears again after a loss, as the manual tells a host to. */
  @SuppressWarnings("unchecked") // The oracle listens for all records.
  private Subscription listenOnce(Simulation host, Listener<?> listener) {
    Map<List<Long>, Record> heard = new HashMap<>();
    return host.listen(
        Record.class,
        event -> {
          boolean isNews =
              heard.putIfAbsent(List.of(event.tick(), event.sequence()), event.value()) == null;
          // One that is heard twice, and does not say so, is passed on, and fails the comparison.
          if (isNews || !event.isReplay()) {
            ((Listener<Record>) listener)
                .onEvent(
                    new Heard(
                        event.tick(), event.sequence(), event.dimension(), false, event.value()));
          }
        });
  }

  private record Heard(
      long tick, long sequence, Optional<String> dimension, boolean isReplay, Record value)
      implements Event<Record> {}
}
