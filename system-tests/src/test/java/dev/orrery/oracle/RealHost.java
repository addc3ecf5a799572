package dev.orrery.oracle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.orrery.EntityId;
import dev.orrery.Event;
import dev.orrery.Outcome;
import dev.orrery.OutcomeException;
import dev.orrery.Stepper;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Gives one simulation the host's input, and collects its outcomes and events. */
final class RealHost {
  private final Stepper simulation;
  private final Scenario scenario;
  private final boolean takesLambdas;
  private final Map<Integer, CompletableFuture<String>> outcomes = new TreeMap<>();
  private final Queue<String> events = new ConcurrentLinkedQueue<>();
  private final Queue<String> replayed = new ConcurrentLinkedQueue<>();

  RealHost(
      Stepper simulation, Scenario scenario, boolean runsLambdas, Consumer<Event<Record>> onEvent) {
    takesLambdas = runsLambdas;
    this.simulation = simulation;
    this.scenario = scenario;
    simulation.listen(
        Record.class,
        event -> {
          (event.isReplay() ? replayed : events).add(line(event));
          onEvent.accept(event);
        });
  }

  /** Gives the outcome, as both sides word it. */
  CompletableFuture<String> give(Input input) {
    if (input instanceof Input.Message message) {
      outcomes.put(message.number(), send(message).thenApply(RealHost::ending));
    } else if (input instanceof Input.Command command) {
      outcomes.put(
          command.number(),
          command.waits()
              ? CompletableFuture.completedFuture(execute(command.order()))
              : simulation
                  .submit(RealOrders.command(scenario, command.order()))
                  .thenApply(RealOrders::ending));
    } else if (input instanceof Input.Probe probe) {
      String before = draws();
      String ending = execute(probe.order());
      String after = draws();
      if (ending.startsWith("FAILED")) {
        assertThat(after).as("draws and ids after a failed command").isEqualTo(before);
      }
      outcomes.put(probe.number(), CompletableFuture.completedFuture(ending));
    }
    return outcomes.get(input.number());
  }

  /** Waits for the outcome of the last of some commands, and says whether there was one. */
  boolean awaitLastOf(List<Input> commands) {
    if (!commands.isEmpty()) {
      outcomes
          .get(commands.get(commands.size() - 1).number())
          .orTimeout(1, TimeUnit.MINUTES)
          .join();
    }
    return !commands.isEmpty();
  }

  /** Closing waits for listeners and callbacks, so afterwards these are complete. */
  List<String> events() {
    return List.copyOf(events);
  }

  List<String> replayed() {
    return List.copyOf(replayed);
  }

  Map<Integer, String> outcomes() {
    Map<Integer, String> ended = new TreeMap<>();
    outcomes.forEach((number, future) -> ended.put(number, future.getNow("no outcome")));
    return ended;
  }

  private CompletableFuture<? extends Outcome<?>> send(Input.Message message) {
    if (message.isRequest()) {
      return message.dimension() == null
          ? simulation.ask(new EntityId(message.entity()), new RealModel.Plea(message.note()))
          : simulation.ask(message.dimension(), new RealModel.Question(message.note()));
    }
    return message.dimension() == null
        ? simulation.send(new EntityId(message.entity()), new RealModel.Whisper(message.note()))
        : simulation.send(message.dimension(), new RealModel.Mail(message.note()));
  }

  private static String ending(Outcome<?> outcome) {
    return switch (outcome.status()) {
      case DONE -> "DONE " + outcome.result();
      case FAILED -> "FAILED " + outcome.reason();
      case REFUSED ->
          "REFUSED "
              + outcome.reason()
              + " "
              + outcome.refusal(RealModel.Objection.class).orElseThrow().note();
      default -> outcome.status().name();
    };
  }

  private String execute(Order order) {
    try {
      return "DONE " + simulation.execute(RealOrders.command(scenario, order));
    } catch (OutcomeException e) {
      return e.getMessage().startsWith("it took effect")
          ? "NOT_DURABLE"
          : "FAILED " + PlannedFailure.within(e.getMessage());
    }
  }

  private String draws() {
    RealOrders.Probe probe = new RealOrders.Probe();
    Throwable failure =
        catchThrowable(
            takesLambdas
                ? () -> simulation.executeLocal(probe::run)
                : () -> simulation.execute(probe));
    assertThat(failure).hasMessageContaining("only a probe");
    return failure.getMessage();
  }

  static String line(Event<Record> event) {
    return "%d.%d %s %s"
        .formatted(
            event.tick(), event.sequence(), event.dimension().orElse(null), text(event.value()));
  }

  private static String text(Record value) {
    if (value instanceof RealModel.News news) {
      return news.note().toString();
    } else if (value instanceof Event.Teleported trip) {
      return trip.entity().value() + " " + List.of(trip.source(), trip.destination()) + " arrived";
    } else if (value instanceof Event.Returned trip) {
      List<String> route = List.of(trip.source(), trip.refusal().destination());
      return trip.entity().value() + " " + route + " " + RealModel.refusal(trip.refusal());
    } else if (value instanceof Event.DimensionAdded added) {
      return "added " + added.name() + " " + added.type();
    } else if (value instanceof Event.DimensionRemoved removed) {
      return "removed " + removed.name();
    } else if (value instanceof Event.CommandFailed failed) {
      return "failed: " + PlannedFailure.within(failed.reason());
    } else if (value instanceof Event.JobEnded job) {
      return "job " + job.job().value() + " " + job.status();
    } else if (value instanceof Event.Quarantined quarantined) {
      return "quarantined " + quarantined.dimension();
    }
    return value instanceof Event.TickEnded ? "tick ended" : value.toString();
  }
}
