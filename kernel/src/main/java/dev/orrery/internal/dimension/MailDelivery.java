package dev.orrery.internal.dimension;

import dev.orrery.Dimension;
import dev.orrery.EntityId;
import dev.orrery.Model;
import dev.orrery.Outcome;
import dev.orrery.RefusedException;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.command.OutcomeValue;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.failure.Failures;
import dev.orrery.internal.model.RequestHook;
import dev.orrery.internal.model.TypeDef.Hook;
import dev.orrery.internal.state.Contents;
import dev.orrery.internal.value.SavedNames;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Hands the host's messages and requests of one tick to their hooks, and undoes each whose hook
 * throws.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>A message runs as any hook of the tick does, with the tick's streams and drafts. So the log
 *       has no effect on one that succeeds.
 *   <li>The log holds the changes of one message at most, and is closed before any other hook runs.
 *   <li>No attachment holds back a write across the start or the end of a message.
 * </ul>
 */
final class MailDelivery {
  private final Task.Tick task;
  private final HookRunner hooks;
  private final HookContext.Tools tools;
  private final Contents contents;
  private final FailedMailLog failures;
  private @Nullable UndoLog undo;

  /** What the hook of the last request returned. */
  private @Nullable Object answer;

  /** A message's hook, with its arguments. */
  private record Call(String hook, boolean answers, Consumer<HookContext> code) {}

  MailDelivery(Task.Tick task, HookRunner hooks) {
    this.task = task;
    this.hooks = hooks;
    tools = hooks.tools;
    contents = hooks.state().contents();
    failures = new FailedMailLog(hooks.state().name(), task.tick());
  }

  void deliverAll() {
    List<HostMessage> mail = task.mail();
    try {
      for (int i = 0; i < mail.size(); i++) {
        deliver(mail.get(i));
      }
    } finally {
      closeLog();
    }
    failures.finish();
  }

  private void deliver(HostMessage mail) {
    if (mail.rollback() != null && !hooks.hasFailed() && hooks.hasUnsettledAttachments()) {
      closeLog();
      hooks.settleAttachments(task);
    }
    Call call = hooks.hasFailed() ? null : callFor(mail);
    if (call == null) {
      tools.outputs().giveBack(Output.Undelivered.unread(mail));
      if (undo != null) {
        // Or the next message's failure would take that back too.
        undo.commitAndContinue();
      }
      return;
    }
    if (mail.rollback() == null) {
      closeLog();
      hooks.wake();
      hooks.run(task, call.hook, call.code);
    } else {
      runUnderLog(mail, call);
    }
    String quarantine = hooks.state().quarantine();
    if (quarantine != null) {
      tools.outputs().giveBack(Output.Undelivered.failed(mail, quarantine));
    }
  }

  /** Null if its entity is no longer here. */
  private @Nullable Call callFor(HostMessage mail) {
    Record message = mail.message();
    EntityId id = mail.entity();
    if (id == null) {
      Hook<BiConsumer<Dimension, Record>> hook =
          Objects.requireNonNull(hooks.state().type().onMessage().get(message.getClass()));
      return hook.code() instanceof RequestHook request
          ? new Call(
              hook.name(),
              true,
              dimension -> answer = request.responder().answer(dimension, null, message))
          : new Call(hook.name(), false, dimension -> hook.code().accept(dimension, message));
    }
    long place = contents.population.findAddressable(id.value());
    if (place == RowAddress.NOWHERE) {
      return null;
    }
    Hook<Model.EntityHook<Record>> hook =
        contents.population.model.messageTypes().entityMessageHook(message);
    if (hook.code() instanceof RequestHook request) {
      return new Call(
          hook.name(),
          true,
          dimension ->
              answer =
                  request.responder().answer(dimension, dimension.lease().handle(place), message));
    }
    return new Call(
        hook.name(),
        false,
        dimension -> hook.code().run(dimension, dimension.lease().handle(place), message));
  }

  private void runUnderLog(HostMessage mail, Call call) {
    UndoLog log = undo == null ? openLog() : undo;
    hooks.wake();
    Throwable thrown = hooks.attempt(task, call.hook, call.code);
    if (hooks.hasFailed()) {
      return;
    }
    if (thrown == null && mail.rollback() == HostMessage.Rollback.ON_FAILURE) {
      if (call.answers) {
        tools.outputs().giveBack(Output.Replied.to(mail, OutcomeValue.done(answer)));
      }
      log.commitAndContinue();
      return;
    }
    log.rollBackTo(0);
    undo = null;
    if (thrown == null) {
      tools.outputs().giveBack(Output.Undelivered.failed(mail, "it had failed before the replay"));
      return;
    }
    RefusedException refusal = Failures.causeOf(thrown, RefusedException.class);
    if (refusal == null) {
      fail(mail, call, thrown);
    } else {
      refuse(mail, call, refusal);
    }
  }

  private void refuse(HostMessage mail, Call call, RefusedException refusal) {
    Record detail = refusal.detail().orElse(null);
    Class<?> type = detail == null ? null : detail.getClass();
    if (type != null
        && contents.population.model.saves().records().get(SavedNames.of(type)) != type) {
      // No other node, and no journal, could read it.
      String problem = "refusal %s is not in the model; add it with Model.builder().refusals(...)";
      fail(mail, call, new IllegalArgumentException(problem.formatted(type.getSimpleName())));
      return;
    }
    String reason = String.valueOf(refusal.getMessage());
    tools
        .outputs()
        .giveBack(
            Output.Replied.to(
                mail, new OutcomeValue<>(Outcome.Status.REFUSED, detail, reason, null)));
  }

  private void fail(HostMessage mail, Call call, Throwable thrown) {
    Output.Undelivered failed = Output.Undelivered.failed(mail, thrown);
    tools.outputs().giveBack(failed);
    if (mail.rollback() == HostMessage.Rollback.ON_FAILURE
        && !tools.world().jobs().limiter.isReplaying()) {
      failures.add(call.hook, failed);
    }
  }

  private UndoLog openLog() {
    UndoLog log = UndoLog.forMessages();
    undo = log;
    contents.track(log);
    tools.outputs().track(log);
    tools.random().track(log);
    return log;
  }

  private void closeLog() {
    if (undo != null) {
      undo.discard();
      undo = null;
    }
  }
}
