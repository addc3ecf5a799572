package dev.orrery.cluster.internal.host;

import dev.orrery.Outcome;
import dev.orrery.SimulationException;
import dev.orrery.cluster.internal.protocol.ToHost;
import dev.orrery.cluster.internal.protocol.Want;
import dev.orrery.cluster.internal.transport.MessageCodec;
import dev.orrery.internal.command.OutcomeValue;
import dev.orrery.internal.host.GuardedFuture;
import dev.orrery.internal.host.SerialExecutor;
import dev.orrery.internal.model.AnswerTypes;
import dev.orrery.internal.tick.UsageErrors;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A host's commands and messages, from the call that queues one to its outcome. */
final class Inputs {
  private static final String LEAVING = "this node is leaving its cluster";

  final SerialExecutor replies;

  private final Requests requests;
  private final MessageCodec wire;
  private final Consumer<String> waitGuard;
  private final int limit;
  private final AtomicInteger commands = new AtomicInteger();
  private final AtomicInteger messages = new AtomicInteger();
  private final AtomicInteger executing = new AtomicInteger();

  /** Set while this node is leaving. */
  volatile boolean refusing;

  Inputs(Calls calls, int limit, Consumer<Runnable> deliveries) {
    requests = calls.requests;
    wire = calls.home.wire();
    this.limit = limit;
    replies = new SerialExecutor(deliveries);
    waitGuard =
        method -> {
          calls.checkOutside(method);
          replies.checkOutside(method);
        };
  }

  <R extends @Nullable Object> CompletableFuture<Outcome<R>> queue(Want.Input input) {
    wire.requireFitToTravel((Record) input);
    AtomicInteger count = input instanceof Want.Submit ? commands : messages;
    CompletableFuture<Outcome<R>> outcome = new GuardedFuture<>(waitGuard);
    if (count.incrementAndGet() > limit || refusing) {
      count.decrementAndGet();
      outcome.complete(
          refusing
              ? OutcomeValue.of(Outcome.Status.STOPPED, LEAVING)
              : OutcomeValue.of(
                  Outcome.Status.QUEUE_FULL,
                  "%s %s of the host are waiting already (orrery.host-queue-limit)"
                      .formatted(limit, input instanceof Want.Submit ? "commands" : "messages")));
      return outcome;
    }
    requests.open(
        input,
        new Requests.Taker() {
          @Override
          public void take(ToHost.Item item) {
            count.decrementAndGet();
            replies.add(() -> outcome.complete(outcomeOf(input, (ToHost.Answered) item)));
          }

          @Override
          public void flush() {
            replies.flush();
          }

          @Override
          public void stop() {
            take(new ToHost.Answered(0, Outcome.Status.STOPPED, null, whyStopped(), null));
            flush();
          }
        });
    return outcome;
  }

  @SuppressWarnings("unchecked") // The command's class says what it answers.
  <R extends @Nullable Object> Outcome<R> outcomeOf(Want.Input input, ToHost.Answered answered) {
    Object answer =
        input instanceof Want.Submit submit
            ? wire.bind(answered.answer(), AnswerTypes.ofCommand(submit.command().getClass()))
            : null;
    return new OutcomeValue<>(answered.status(), (R) answer, answered.reason(), answered.cause());
  }

  /** Makes a call that waits for its own outcome, and so needs no room in a queue. */
  ToHost.Answered whileCounted(Supplier<ToHost.Answered> call) {
    executing.incrementAndGet();
    try {
      if (refusing) {
        throw new IllegalStateException(LEAVING);
      }
      return call.get();
    } finally {
      executing.decrementAndGet();
    }
  }

  boolean areAllAnswered() {
    return commands.get() + messages.get() + executing.get() == 0;
  }

  private String whyStopped() {
    SimulationException failure = requests.failure();
    return failure == null
        ? String.valueOf(UsageErrors.closed().getMessage())
        : "the simulation has failed: " + failure.getMessage();
  }
}
