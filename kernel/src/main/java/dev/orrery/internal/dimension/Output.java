package dev.orrery.internal.dimension;

import dev.orrery.Command;
import dev.orrery.Outcome;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.command.OutcomeValue;
import dev.orrery.internal.failure.Failures;
import dev.orrery.internal.job.Extension.NoAddresseeException;
import dev.orrery.internal.model.RequestHook;
import dev.orrery.internal.value.SavedAs;
import dev.orrery.internal.value.SavedNames;
import org.jspecify.annotations.Nullable;

/** Something that a hook or a command hands to the rest of the world. */
public sealed interface Output {
  /** The most outputs of each sort that a dimension may make in a tick, or that may wait. */
  int LIMIT = 1_000_000;

  /** A message, and the ordinal of the dimension that it is for. */
  record Message(int to, Record message) implements Output {
    /** Throws unless that dimension takes the message. */
    public static Message to(Directory.Listing to, Record message) {
      RequestHook.requirePlain(message.getClass(), "only the host can ask one");
      if (!to.type().onMessage().containsKey(message.getClass())) {
        throw new IllegalArgumentException(to.lackOfHookFor(message));
      }
      if (to.inboxFull()) {
        throw new IllegalStateException(
            "dimension %s is in quarantine, and %s messages wait for it; ask isQuarantined first"
                .formatted(Names.quote(to.name()), LIMIT));
      }
      return new Message(to.ordinal(), message);
    }
  }

  /**
   * A command, the ordinal of the dimension that asks, and whether that has a hook for the outcome.
   */
  @SavedAs("Order")
  record CommandCall(int from, Command<?> command, boolean awaited) implements Output {}

  /** An event, and the name of the dimension that emitted it, or that of the world. */
  record Emitted(String from, Record event) implements Output {}

  /** What became of one of the host's messages, unless it was simply handled. */
  sealed interface MailResult extends Output {
    /** The message's place among all mail of its tick. */
    int number();

    /** The message's outcome, or null if the message is to be tried again. */
    @Nullable Outcome<?> outcome();
  }

  /**
   * A hook's answer to a request, or its refusal of a request or a message.
   *
   * @param type the saved name of the message's class, which tells a reader the answer's type
   */
  record Replied(int number, String type, OutcomeValue<?> outcome) implements MailResult {
    static Replied to(HostMessage mail, OutcomeValue<?> outcome) {
      return new Replied(mail.number(), SavedNames.of(mail.message().getClass()), outcome);
    }
  }

  /**
   * Mail that was not handled.
   *
   * @param failure why its hook failed, or null if no hook got it
   * @param noAddressee whether the hook failed because it had nothing of the message's name
   * @param cause what the hook threw, for the host to debug with
   */
  record Undelivered(
      int number, @Nullable String failure, boolean noAddressee, @Nullable Throwable cause)
      implements MailResult {
    static Undelivered unread(HostMessage mail) {
      return new Undelivered(mail.number(), null, false, null);
    }

    static Undelivered failed(HostMessage mail, String reason) {
      return new Undelivered(mail.number(), reason, false, null);
    }

    static Undelivered failed(HostMessage mail, Throwable thrown) {
      NoAddresseeException unknown = Failures.causeOf(thrown, NoAddresseeException.class);
      return unknown == null
          ? new Undelivered(mail.number(), OutcomeValue.failed(thrown).reason(), false, thrown)
          : new Undelivered(mail.number(), OutcomeValue.failed(unknown).reason(), true, null);
    }

    @Override
    public @Nullable Outcome<Void> outcome() {
      Outcome.Status status = noAddressee ? Outcome.Status.NO_ADDRESSEE : Outcome.Status.FAILED;
      return failure == null ? null : new OutcomeValue<Void>(status, null, failure, cause);
    }
  }

  /** The outcome of a command, as it waits among the messages of the dimension that asked. */
  record Answer(Command<?> command, Outcome<?> outcome) {}
}
