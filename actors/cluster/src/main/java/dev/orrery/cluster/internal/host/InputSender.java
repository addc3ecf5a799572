package dev.orrery.cluster.internal.host;

import dev.orrery.Command;
import dev.orrery.Outcome;
import dev.orrery.SimulationException;
import dev.orrery.cluster.internal.protocol.RemoteCall;
import dev.orrery.cluster.internal.protocol.ToHost;
import dev.orrery.cluster.internal.transport.MessageCodec;
import dev.orrery.internal.command.OutcomeValue;
import dev.orrery.internal.failure.Failures;
import dev.orrery.internal.host.HostLink.GuardedFuture;
import dev.orrery.internal.host.SerialExecutor;
import dev.orrery.internal.world.HostRequest;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A host's commands and messages, from the call that queues one to its outcome. */
final class InputSender {
  private static final String LEAVING = "this node is leaving its cluster";

  final SerialExecutor replies;

  private final PendingRequests requests;
  private final MessageCodec codec;
  private final Consumer<String> waitGuard;
  private final int limit;
  private final AtomicInteger commands = new AtomicInteger();
  private final AtomicInteger messages = new AtomicInteger();
  private final AtomicInteger executing = new AtomicInteger();

  /** Set while this node is leaving. It completes once all input has its outcome. */
  private volatile @Nullable CompletableFuture<Boolean> drained;

  InputSender(
      PendingRequests requests,
      MessageCodec codec,
      int limit,
      Consumer<Runnable> deliveries,
      Consumer<String> checkOutside) {
    this.requests = requests;
    this.codec = codec;
    this.limit = limit;
    replies = new SerialExecutor(deliveries);
    waitGuard = checkOutside.andThen(replies::checkOutside);
  }

  <R extends @Nullable Object> CompletableFuture<Outcome<R>> queue(HostRequest.Input<R> input) {
    codec.requireFitToTravel((Record) input);
    AtomicInteger count = input instanceof HostRequest.Submit ? commands : messages;
    CompletableFuture<Outcome<R>> outcome = new GuardedFuture<>(waitGuard);
    if (count.incrementAndGet() > limit || drained != null) {
      outcome.complete(
          drained != null
              ? OutcomeValue.of(Outcome.Status.STOPPED, LEAVING)
              : OutcomeValue.of(
                  Outcome.Status.QUEUE_FULL,
                  "%s %s of the host are waiting already (orrery.host-queue-limit)"
                      .formatted(
                          limit, input instanceof HostRequest.Submit ? "commands" : "messages")));
      countDown(count);
      return outcome;
    }
    requests.open(
        new RemoteCall.Forward(input),
        new PendingRequests.Handler() {
          @Override
          public void take(ToHost.Item item) {
            countDown(count);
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

  /**
   * Runs a command, and waits for its outcome, so it needs no room in a queue.
   *
   * @return nothing if the run stopped first
   */
  <R extends @Nullable Object> Optional<Outcome<R>> execute(String method, Command<R> command) {
    HostRequest.Submit<R> input = new HostRequest.Submit<>(command);
    codec.requireFitToTravel(input);
    executing.incrementAndGet();
    try {
      if (drained != null) {
        throw new IllegalStateException(LEAVING);
      }
      return BlockingCall.make(requests, method, new RemoteCall.Forward(input), read -> false)
          .filter(answered -> answered.status() != Outcome.Status.STOPPED)
          .map(answered -> outcomeOf(input, answered));
    } finally {
      countDown(executing);
    }
  }

  /** Refuses further input. The result completes once all so far has its outcome. */
  CompletableFuture<Boolean> drain() {
    CompletableFuture<Boolean> done = new CompletableFuture<>();
    drained = done;
    completeIfDrained();
    return done;
  }

  /** Takes input again. */
  void reopen() {
    drained = null;
  }

  private void countDown(AtomicInteger count) {
    count.decrementAndGet();
    completeIfDrained();
  }

  private void completeIfDrained() {
    CompletableFuture<Boolean> done = drained;
    if (done != null && commands.get() + messages.get() + executing.get() == 0) {
      done.complete(true);
    }
  }

  @SuppressWarnings("unchecked") // The class of the command or the request says what it answers.
  private <R extends @Nullable Object> Outcome<R> outcomeOf(
      HostRequest.Input<R> input, ToHost.Answered answered) {
    Object answer =
        answered.answer() == null
            ? null
            : codec.bind(
                answered.answer(),
                OutcomeValue.answerTypeFor(answered.status(), input.answerType()));
    return new OutcomeValue<>(answered.status(), (R) answer, answered.reason(), answered.cause());
  }

  private String whyStopped() {
    SimulationException failure = requests.failure();
    return failure == null
        ? String.valueOf(Failures.closed().getMessage())
        : "the simulation has failed: " + failure.getMessage();
  }
}
