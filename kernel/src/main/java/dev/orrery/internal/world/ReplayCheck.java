package dev.orrery.internal.world;

import dev.orrery.Event;
import dev.orrery.Outcome;
import dev.orrery.SimulationException;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.checksum.Coverage;
import dev.orrery.internal.command.OutcomeValue;
import dev.orrery.internal.dimension.HostMessage;
import dev.orrery.internal.dimension.Measure;
import dev.orrery.internal.dimension.Output;
import dev.orrery.internal.host.Journal.ReplayPlan;
import dev.orrery.internal.host.JournalEntry;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.tick.DimensionEntry;
import dev.orrery.internal.tick.EventLog;
import dev.orrery.internal.transaction.LiveWorld;
import dev.orrery.internal.value.ValueHash;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Holds a replay to what its run acknowledged. It refuses a difference, or reports it if asked. */
final class ReplayCheck {
  private final LiveWorld live;
  private final ReplayPlan plan;
  private final Checksums checksums;

  /** The events that wait for the next checksum, which decides their ids. */
  private final List<EventLog.NumberedEvent> unchecked = new ArrayList<>();

  private boolean hasChecksums;

  /** The last tick that was known to be right, or at which a difference was reported. */
  private long checkedTick;

  private boolean worldDiffers;

  /** A hash of the scripts' variables before the first input, if the scripts have been edited. */
  private @Nullable Long variablesBefore;

  private boolean scriptsDiffer;

  ReplayCheck(LiveWorld live, ReplayPlan plan, long tick) {
    this.live = live;
    this.plan = plan;
    checkedTick = tick;
    checksums = new Checksums(live);

    live.outputs().events.setObserver(checksums::add);
  }

  boolean acceptsChanges() {
    return plan.onChange() != null;
  }

  /** Passes an event on to the backlog, once it is known which id it is to have. */
  void keep(Event<Record> event) {
    if (!acceptsChanges()) {
      plan.events().add(event);
      return;
    }
    unchecked.add((EventLog.NumberedEvent) event);
    if (!hasChecksums) {
      releaseUnchecked();
    }
  }

  /** Passes on the events that no checksum has vouched for. */
  void releaseUnchecked() {
    release(false);
  }

  /**
   * Passes on the events of a replay under new rules. Those between two checksums keep their ids if
   * they are as they were. Otherwise they are other events, and get the number of this run.
   */
  private void release(boolean areEventsSame) {
    for (EventLog.NumberedEvent event : unchecked) {
      // Orrery's own events are in no checksum, and are the same if the world is.
      boolean isSame = areEventsSame && !(worldDiffers && event.isOrrerys());
      plan.events().add(isSame ? event : event.inRun(plan.events().run()));
    }
    unchecked.clear();
  }

  /** Comes before the first input. */
  void beforeInput(long tick) {
    if (plan.migrated() && !acceptsChanges()) {
      throw refusal(
          at(tick),
          "it is of an earlier version of the model, and a migration would come before its input",
          null);
    }
  }

  /** Comes before each input, once the start hooks are in force. */
  void noteVariables() {
    if (scriptsDiffer && variablesBefore == null) {
      variablesBefore = variables();
    }
  }

  /**
   * No checksum covers the scripts' variables, since that would cost each tick. So an edited script
   * that changes them in a replay cannot be trusted.
   */
  void checkVariables(long tick) {
    if (variablesBefore != null && variablesBefore != variables()) {
      differs(
          "by tick " + tick,
          "a Lua file has been edited, and may have given its globals and locals other values than"
              + " it did",
          null);
    }
  }

  private long variables() {
    return live.shards().source().total(Measure.Of.STATE_HASH);
  }

  /** Takes the start of a file, and checks the world against it if entries have led there. */
  void began(long tick, JournalEntry.Began began, boolean isFirst) {
    releaseUnchecked();
    Coverage coverage = began.coverage();
    hasChecksums = coverage != null;
    if (coverage != null) {
      checksums.setCoverage(coverage);
      scriptsDiffer |= began.scripts() != checksums.ofScripts();
      if (!isFirst) {
        checkWorld(tick, checksums.take(tick).world() == began.checksum());
      }
    }
  }

  void check(long tick, JournalEntry.Checksum then) {
    JournalEntry.Checksum now = checksums.take(tick);
    String when = span(tick);
    checkWorld(tick, now.world() == then.world());
    if (now.events() != then.events()) {
      differs(when, "the events are not those that listeners could hear then", null);
    }
    release(now.events() == then.events());
  }

  /** For a journal of format 1. */
  void check(long tick, JournalEntry.Checked then) {
    checkWorld(tick, new Fingerprint(live, tick).at(then.stride()) == then.fingerprint());
  }

  void checkAnswer(long tick, JournalEntry.Ran ran, OutcomeValue<?> now) {
    JournalEntry.AnswerCheck then = ran.answer();
    if (!now.succeeded()) {
      differs(
          at(tick),
          "command %s had succeeded, and now fails: %s"
              .formatted(quote(ran.command()), Names.quote(now.reason())),
          now.cause());
    } else if (then != null && checksums.ofAnswer(now.answer()).checksum() != then.checksum()) {
      differs(
          at(tick),
          "command %s had answered %s, and now answers %s"
              .formatted(quote(ran.command()), Names.quote(then.text()), quote(now.answer())),
          null);
    }
  }

  /** Compares what has become of each message of a tick that is over. */
  void checkMail(JournalEntry.Ticked ticked, List<Output.MailResult> results) {
    if (results.isEmpty()) {
      return;
    }
    Map<Integer, Output.MailResult> now = new HashMap<>();
    results.forEach(back -> now.put(back.number(), back));
    Map<Integer, Long> answers = new HashMap<>();
    ticked.replies().forEach(reply -> answers.put(reply.number(), reply.checksum()));

    for (JournalEntry.MessageBatch bag : ticked.mail()) {
      for (HostMessage mail : bag.mail()) {
        Output.MailResult back = now.get(mail.number());
        if (back != null && mail.rollback() == HostMessage.Rollback.ON_FAILURE) {
          checkResult(ticked.tick(), mail, back.outcome(), answers.get(mail.number()));
        }
      }
    }
  }

  /** For a message that had been handled. If it was a request, its answer had that checksum. */
  private void checkResult(
      long tick, HostMessage mail, @Nullable Outcome<?> now, @Nullable Long checksum) {
    if (now == null || !now.succeeded()) {
      unhandled(tick, mail, now == null ? null : now.reason());
    } else if (checksum != null && checksum != checksums.of(now.result())) {
      differs(
          at(tick),
          "request %s had another answer, and now answers %s"
              .formatted(quote(mail.message()), quote(now.result())),
          null);
    }
  }

  /** For a message that had been handled. The failure is null if no hook has got it. */
  void unhandled(long tick, HostMessage mail, @Nullable String failure) {
    differs(
        at(tick),
        "message %s had been handled, and now %s"
            .formatted(
                quote(mail.message()),
                failure == null ? "has no addressee" : "fails: " + Names.quote(failure)),
        null);
  }

  /** The error for a replay that cannot go on, whatever is accepted. */
  SimulationException failure(long tick, String how, @Nullable Throwable cause) {
    return acceptsChanges()
        ? new SimulationException(
            "the replay of the journal failed %s: %s. Nothing is lost. Mend that, or start and close the build that wrote the journal once"
                .formatted(at(tick), how),
            cause)
        : refusal(at(tick), how, cause);
  }

  private void checkWorld(long tick, boolean isSame) {
    // A world that differs once mostly stays so, which is no news.
    if (!isSame && !worldDiffers) {
      differs(span(tick), "the world is not as it was then", null);
    }
    worldDiffers = !isSame;
    checkedTick = tick;
  }

  private void differs(String when, String how, @Nullable Throwable cause) {
    Consumer<String> onChange = plan.onChange();
    if (onChange == null) {
      throw refusal(when, how, cause);
    }
    onChange.accept(when + ", " + how);
  }

  private SimulationException refusal(String when, String how, @Nullable Throwable cause) {
    return new SimulationException(
        "the replay of the journal diverged %s: %s. Either the model has changed, or it depends on something outside the world, such as the clock. Nothing is lost, and there are two ways on. Start and close the build that wrote the journal once, and then start this one. Or set orrery.save.accept-changes = %s, to replay the input under this build's rules and list each answer that differs"
            .formatted(when, how, plan.save()),
        cause);
  }

  private String span(long tick) {
    return tick - checkedTick <= 1 ? at(tick) : "in ticks " + (checkedTick + 1) + " to " + tick;
  }

  private static String at(long tick) {
    return "at tick " + tick;
  }

  private static String quote(@Nullable Object value) {
    return Names.quote(Checksums.show(value));
  }

  /**
   * The check on a live world that a journal of format 1 holds. For a small world it covers all
   * that the state hash does. For a larger one it covers counts, variables, and a sample of
   * entities that moves on with each tick. The dimensions' part is a sum, so it is the same on
   * whichever nodes they are.
   */
  private record Fingerprint(LiveWorld live, long tick) {
    /** The stride that stands for the whole world. */
    private static final long WHOLE = 0;

    /** The check that reads one entity in {@code stride}. */
    long at(long stride) {
      SharedStore shared = live.world().shared();
      Hasher hasher = new Hasher().add(tick);
      ValueHash values = new ValueHash(hasher);
      if (stride == WHOLE) {
        shared.addTo(hasher);
        live.outputs().waitingOrders().forEach(values::add);
      } else {
        shared.contents.addSample(hasher, tick, stride);
        hasher.add(shared.scoreboard.size());
      }
      for (DimensionEntry entry : live.registry().entries()) {
        hasher.add(entry.ordinal).add(entry.inboxSize());
        if (stride == WHOLE) {
          entry.messages().forEach(values::add);
        }
      }
      Measure measure = stride == WHOLE ? Measure.Of.HASH : new Measure.Sample(tick, stride);
      return hasher.add(live.shards().source().total(measure)).value();
    }
  }
}
