package dev.orrery.cluster.internal.host;

import dev.orrery.SimulationException;
import dev.orrery.cluster.internal.protocol.RemoteCall;
import dev.orrery.cluster.internal.protocol.ToHost;
import dev.orrery.internal.failure.Failures;
import dev.orrery.runtime.internal.thread.Waiting;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;

/** One call of the host's that waits, on its own thread, for its answer. */
final class BlockingCall implements PendingRequests.Handler {
  private static final Object STOPPED = new Object();

  private final Queue<Object> responses = new ConcurrentLinkedQueue<>();
  private volatile CompletableFuture<Boolean> signal = new CompletableFuture<>();

  /**
   * Makes a call, and gives its answer, or nothing if the run stopped first. An interrupt withdraws
   * it.
   *
   * @param reader is run each time that the world is lent, and says whether the call is then done
   */
  static Optional<ToHost.Answered> make(
      PendingRequests requests, String method, RemoteCall call, Predicate<RemoteRead> reader) {
    BlockingCall waiting = new BlockingCall();
    long number = requests.open(call, waiting);
    while (true) {
      Object next = waiting.next(requests, number, method);
      if (next instanceof ToHost.Threw threw) {
        throw Failures.unchecked(threw.thrown());
      } else if (!(next instanceof RemoteRead read)) {
        return next instanceof ToHost.Answered answered ? Optional.of(answered) : Optional.empty();
      } else if (reader.test(read)) {
        requests.forget(number);
        return Optional.of(ToHost.Answered.with(number, null));
      }
    }
  }

  @Override
  public void take(ToHost.Item item) {
    add(item);
  }

  @Override
  public void borrow(RemoteRead read) {
    add(read);
  }

  @Override
  public void stop() {
    add(STOPPED);
  }

  private void add(Object response) {
    responses.add(response);
    signal.complete(true);
  }

  private Object next(PendingRequests requests, long number, String method) {
    try {
      while (responses.isEmpty()) {
        Waiting.forReply(signal, method);
        signal = new CompletableFuture<>();
      }
      return responses.remove();
    } catch (SimulationException interrupted) {
      requests.withdraw(number);
      responses.stream()
          .filter(RemoteRead.class::isInstance)
          .forEach(read -> ((RemoteRead) read).giveBack(false));
      throw interrupted;
    }
  }
}
