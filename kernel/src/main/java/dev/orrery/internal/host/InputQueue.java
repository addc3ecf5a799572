package dev.orrery.internal.host;

import dev.orrery.Command;
import dev.orrery.EntityId;
import dev.orrery.Outcome;
import dev.orrery.ValueList;
import dev.orrery.internal.command.OutcomeValue;
import dev.orrery.internal.dimension.Output.Answer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A host's input, from the call that queues it to its outcome.
 *
 * <p>Any thread may queue input and learns at once whether there was room, so this has a lock.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>Commands and messages are taken together, so a message is never routed before a command
 *       that was queued ahead of it has run.
 *   <li>An input is in one of the lists until it is answered, so that stopping can answer it.
 *   <li>It counts against its limit until it is answered, which is at a boundary, so what a paused
 *       world takes does not depend on timing. Messages have a count of their own: they wait for a
 *       tick, and must not keep commands from a paused world.
 * </ul>
 */
public final class InputQueue {
  /** How far beyond the limit callbacks may fall behind. Only one that is stuck gets that far. */
  private static final int CALLBACK_SLACK = 1_000_000;

  private final int limit;
  private final SerialExecutor replies;
  private final Consumer<String> waitGuard;
  private final @Nullable Journal journal;
  private final Runnable onCommand;
  private final AtomicInteger undelivered = new AtomicInteger();

  private final List<HostInput.Order<?>> newCommands = new ArrayList<>();
  private final List<HostInput.Message> newMessages = new ArrayList<>();
  private List<HostInput.Order<?>> takenCommands = List.of();
  private final List<HostInput.Message> takenMessages = new ArrayList<>();

  /** What has been answered since the last flush. */
  private List<HostInput<?>> unacknowledged = new ArrayList<>();

  /** The outcomes with an id that wait for the journal. */
  private final Map<JournalEntry.InputId, JournalEntry.Settled> settled = new LinkedHashMap<>();

  private int commandCount;
  private int messageCount;
  private @Nullable String stopReason;

  InputQueue(HostLink.Wiring wiring) {
    limit = wiring.inputLimit();
    onCommand = wiring.onCommand();
    journal = wiring.journal();
    replies = new SerialExecutor(wiring.executor());
    waitGuard = wiring.waitGuard().andThen(replies::checkOutside);
  }

  /** Queues a command. With an id, the journal keeps a receipt for it. */
  public <R extends @Nullable Object> CompletableFuture<Outcome<R>> submit(
      Command<R> command, JournalEntry.@Nullable InputId id) {

    HostInput.Order<R> order = new HostInput.Order<>(command, waitGuard);
    order.id = id;
    boolean first;
    synchronized (this) {
      first = admit(order, "commands") && newCommands.add(order) && newCommands.size() == 1;
    }
    if (first) {
      onCommand.run();
    }
    return order.reply;
  }

  /** Queues a message or a request. With an id, the journal keeps a receipt for it. */
  @SuppressWarnings("unchecked") // The content's class says what its hook answers.
  public <R extends @Nullable Object> CompletableFuture<Outcome<R>> send(
      String dimension,
      @Nullable EntityId entity,
      Record content,
      JournalEntry.@Nullable InputId id) {
    HostInput.Message message = new HostInput.Message(dimension, entity, content, waitGuard);
    message.id = id;
    synchronized (this) {
      if (admit(message, "messages")) {
        newMessages.add(message);
      }
    }
    return (CompletableFuture<Outcome<R>>) (CompletableFuture<?>) message.reply;
  }

  /** The commands to run now. The messages queued by now will be in the next tick. */
  synchronized List<HostInput.Order<?>> takeCommands() {
    if (!newMessages.isEmpty()) {
      takenMessages.addAll(newMessages);
      newMessages.clear();
    }
    takenCommands = newCommands.isEmpty() ? List.of() : List.copyOf(newCommands);
    newCommands.clear();
    return takenCommands;
  }

  /** The messages for the next tick. Any that are not answered after it are listed again. */
  synchronized List<HostInput.Message> messages() {
    return takenMessages.isEmpty() ? List.of() : List.copyOf(takenMessages);
  }

  /**
   * Answers each message that has an outcome at its position, and forgets all that are answered.
   */
  @SuppressWarnings("unchecked") // An outcome is only read.
  synchronized void answerAll(
      List<HostInput.Message> messages, List<@Nullable Outcome<?>> outcomes) {
    for (int i = 0; i < messages.size(); i++) {
      Outcome<?> outcome = outcomes.get(i);
      if (outcome != null) {
        noteReceipt(messages.get(i), outcome);
        answer(messages.get(i), (Outcome<@Nullable Object>) outcome);
      }
    }
    takenMessages.removeIf(message -> message.outcome != null);
  }

  /** It must come before the entry of the tick or the command, so that none is there without it. */
  void noteReceipt(HostInput<?> input, Outcome<?> outcome) {
    if (journal != null && input.id != null) {
      journal.add(
          new JournalEntry.Receipt(input.id, outcome.status(), outcome.reason(), input.replied));
    }
  }

  boolean isJournaled() {
    return journal != null;
  }

  synchronized boolean isStopped() {
    return stopReason != null;
  }

  /** Gives an input its outcome at the next {@link #flush}, unless it has one. */
  synchronized <R extends @Nullable Object> void answer(HostInput<R> input, Outcome<R> outcome) {
    if (input.outcome == null) {
      input.outcome = outcome;
      count(input, -1);
      unacknowledged.add(input);
      if (journal != null) {
        keepSettled(input, outcome);
      }
    }
  }

  private <R extends @Nullable Object> void keepSettled(HostInput<R> input, Outcome<R> outcome) {
    JournalEntry.InputId id = input.id;
    // One that was stopped has had no effect, so the next clock may take it.
    if (id != null && outcome.status() != Outcome.Status.STOPPED) {
      Answer answer =
          input instanceof HostInput.Order<R> order && outcome.succeeded()
              ? new Answer(order.command, (OutcomeValue<R>) outcome)
              : null;
      settled.put(
          id,
          new JournalEntry.Settled(id, outcome.status(), outcome.reason(), answer, input.replied));
    }
  }

  /** The outcomes with an id that have yet to be acknowledged. */
  public synchronized ValueList<JournalEntry.Settled> settled() {
    return ValueList.copyOf(settled.values());
  }

  synchronized boolean hasUnacknowledged() {
    return journal != null && !unacknowledged.isEmpty();
  }

  void flush() {
    List<HostInput<?>> batch;
    synchronized (this) {
      if (unacknowledged.isEmpty()) {
        return;
      }
      batch = unacknowledged;
      unacknowledged = new ArrayList<>();
      undelivered.addAndGet(batch.size());
      if (journal == null) {
        // Under the lock, so that no other flush overtakes it.
        tell(batch, Optional.empty());
      }
    }
    if (journal == null) {
      replies.flush();
    } else {
      journal.beforeAcknowledging(
          problem -> {
            tell(batch, problem);
            forget(batch);
            replies.flush();
          });
    }
  }

  private void tell(List<HostInput<?>> batch, Optional<String> problem) {
    replies.add(
        () -> {
          undelivered.addAndGet(-batch.size());
          batch.forEach(input -> input.complete(problem));
        });
  }

  private synchronized void forget(List<HostInput<?>> batch) {
    for (int i = 0; i < batch.size() && !settled.isEmpty(); i++) {
      settled.remove(batch.get(i).id);
    }
  }

  CompletableFuture<Boolean> whenIdle() {
    return replies.whenIdle();
  }

  /** Answers all that waits, and all that comes from now on. Any thread may call it. */
  public void stop(String reason) {
    synchronized (this) {
      String first = stopReason == null ? reason : stopReason;
      stopReason = first;
      for (List<? extends HostInput<?>> inputs :
          List.of(takenCommands, newCommands, takenMessages, newMessages)) {
        inputs.forEach(input -> answer(input, OutcomeValue.of(Outcome.Status.STOPPED, first)));
      }
      newCommands.clear();
      newMessages.clear();
      takenMessages.clear();
    }
    flush();
  }

  /** Counts an input in, or else answers it at once. Nobody has its future yet to call back. */
  private <R extends @Nullable Object> boolean admit(HostInput<R> input, String sort) {
    if (stopReason != null) {
      input.reply.complete(OutcomeValue.of(Outcome.Status.STOPPED, stopReason));
    } else if (count(input, 0) >= limit) {
      input.reply.complete(
          OutcomeValue.of(
              Outcome.Status.QUEUE_FULL,
              limit + " " + sort + " of the host are waiting already (orrery.host-queue-limit)"));
    } else if (undelivered.get() >= limit + CALLBACK_SLACK) {
      input.reply.complete(
          OutcomeValue.of(
              Outcome.Status.QUEUE_FULL,
              "too many outcomes wait behind a callback that has not returned, or the journal"));
    } else {
      count(input, 1);
    }
    return !input.reply.isDone();
  }

  /** Changes the count of the input's sort, and returns it. */
  private int count(HostInput<?> input, int change) {
    if (input instanceof HostInput.Message) {
      messageCount += change;
      return messageCount;
    }
    commandCount += change;
    return commandCount;
  }
}
