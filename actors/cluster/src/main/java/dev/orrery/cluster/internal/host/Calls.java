package dev.orrery.cluster.internal.host;

import dev.orrery.SimulationException;
import dev.orrery.Snapshot;
import dev.orrery.WorldView;
import dev.orrery.cluster.internal.protocol.ToHost;
import dev.orrery.cluster.internal.protocol.Want;
import dev.orrery.internal.tick.Failures;
import dev.orrery.internal.tick.UsageErrors;
import dev.orrery.runtime.internal.thread.Waiting;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The calls of a host that wait for the clock. */
final class Calls {
  final Requests requests;
  final Home home;

  private final Set<Thread> reading = ConcurrentHashMap.newKeySet();
  private volatile boolean failureWasSeen;

  Calls(Requests requests, Home home) {
    this.requests = requests;
    this.home = home;
  }

  /** The answer. It throws if the simulation is closed first. */
  ToHost.Answered call(String method, Want want) {
    return ask(method, want, loan -> false).orElseThrow(UsageErrors::closed);
  }

  /** The answer, or nothing if the simulation is closed first. It throws if that has failed. */
  Optional<ToHost.Answered> ask(String method, Want want, Caller.Borrower borrower) {
    checkOutside(method);
    if (requests.end() == null) {
      Waiting.checkNotInterrupted(method);
    }
    Optional<ToHost.Answered> answer = new Caller(requests, method).ask(want, borrower);
    if (answer.isEmpty()) {
      throwIfFailed();
    }
    return answer;
  }

  /** Runs a reader at a boundary, and again if a node is lost while it reads. */
  <R extends @Nullable Object> R read(
      Function<WorldView, R> reader, Supplier<Snapshot> afterClose) {
    Reading<R> attempt = new Reading<>(reader);
    boolean wasRead =
        ask(
                "read",
                Want.Plain.READ,
                loan -> {
                  boolean done = attempt.tryWith(loan);
                  loan.giveBack(false);
                  return done;
                })
            .isPresent();
    return wasRead ? attempt.result() : reader.apply(afterClose.get());
  }

  /** Runs until a condition holds, and says whether it did. */
  boolean runUntil(Predicate<WorldView> condition) {
    Reading<Boolean> attempt = new Reading<>(condition::test);
    Caller.Borrower asking =
        loan -> {
          loan.giveBack(attempt.tryWith(loan) && (attempt.thrown != null || attempt.result()));
          return false;
        };
    return ask("runUntil", new Want.Run(true, true), asking).isPresent() && attempt.result();
  }

  void checkOutside(String method) {
    home.checkOutside(method);
    if (reading.contains(Thread.currentThread())) {
      throw UsageErrors.fromInside(method);
    }
  }

  Optional<SimulationException> failure() {
    Optional<SimulationException> failure = Optional.ofNullable(requests.failure());
    if (failure.isPresent()) {
      failureWasSeen = true;
    }
    return failure;
  }

  /** The failure, unless the host has been told of it. */
  Optional<SimulationException> unseenFailure() {
    return failureWasSeen ? Optional.empty() : failure();
  }

  void throwIfFailed() {
    failure()
        .ifPresent(
            failure -> {
              throw failure;
            });
  }

  /** A reader, and what it gave or threw the last time. */
  private final class Reading<R extends @Nullable Object> {
    private final Function<WorldView, R> reader;
    private @Nullable R answer;
    private @Nullable Throwable thrown;

    Reading(Function<WorldView, R> reader) {
      this.reader = reader;
    }

    /** Says whether it counts. */
    boolean tryWith(Loan loan) {
      thrown = null;
      reading.add(Thread.currentThread());
      try {
        answer = loan.show(reader);
      } catch (Throwable e) {
        thrown = e;
      } finally {
        reading.remove(Thread.currentThread());
      }
      return !loan.wasInterrupted();
    }

    @SuppressWarnings("NullAway") // The answer is null only if the reader's R allows it.
    R result() {
      if (thrown != null) {
        throw Failures.unchecked(thrown);
      }
      return answer;
    }
  }
}
