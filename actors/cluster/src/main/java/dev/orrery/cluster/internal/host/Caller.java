package dev.orrery.cluster.internal.host;

import dev.orrery.SimulationException;
import dev.orrery.cluster.internal.protocol.ToHost;
import dev.orrery.cluster.internal.protocol.Want;
import dev.orrery.internal.tick.Failures;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** One call of the host's that waits, on its own thread, for its answer. */
final class Caller implements Requests.Taker {
  private static final Object STOPPED = new Object();

  private final BlockingQueue<Object> news = new LinkedBlockingQueue<>();
  private final Requests requests;
  private final String method;
  private long number;

  Caller(Requests requests, String method) {
    this.requests = requests;
    this.method = method;
  }

  /**
   * Says what to do with the world each time that it is lent, and whether the call is then done.
   */
  interface Borrower {
    boolean use(Loan loan);
  }

  /**
   * Makes the request, and gives its answer, or nothing if the run stopped first. An interrupt
   * withdraws it.
   */
  Optional<ToHost.Answered> ask(Want want, Borrower borrower) {
    number = requests.open(want, this);
    try {
      while (true) {
        Object next = news.take();
        if (next instanceof ToHost.Threw threw) {
          throw Failures.unchecked(threw.thrown());
        } else if (!(next instanceof Loan loan)) {
          return next instanceof ToHost.Answered answered
              ? Optional.of(answered)
              : Optional.empty();
        } else if (borrower.use(loan)) {
          requests.forget(number);
          return Optional.of(ToHost.Answered.with(number, null));
        }
      }
    } catch (InterruptedException e) {
      requests.withdraw(number);
      news.stream().filter(Loan.class::isInstance).forEach(loan -> ((Loan) loan).giveBack(false));
      Thread.currentThread().interrupt();
      throw new SimulationException(method + "() was interrupted", e);
    }
  }

  @Override
  public void take(ToHost.Item item) {
    news.add(item);
  }

  @Override
  public void borrow(Loan loan) {
    news.add(loan);
  }

  @Override
  public void stop() {
    news.add(STOPPED);
  }
}
