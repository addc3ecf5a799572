package dev.orrery.internal.dimension;

import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.outbox.Emitter;
import dev.orrery.internal.shared.WriteBuffer;
import dev.orrery.internal.teleport.Departures;
import dev.orrery.internal.teleport.TeleportBatch.RefusedTree;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers what a dimension has to report of the task under way. */
final class OutputBuffer {
  final Departures departures;
  final WriteBuffer draft = new WriteBuffer();

  private List<Output> outputs = List.of();
  private List<RefusedTree> refusals = List.of();
  private int landed;
  private int letters;
  private int orders;
  private int news;
  private Emitter emitter = Emitter.TICK;

  OutputBuffer(Departures departures) {
    this.departures = departures;
  }

  /** The sort of hook that is running, which decides whether a full outbox refuses its events. */
  Emitter emitter() {
    return emitter;
  }

  /** Notes that a hook of a task starts, and whether it is for a message that fails alone. */
  void startHook(Task task, boolean failsAlone) {
    Emitter now = Emitter.TICK;
    if (failsAlone || task instanceof Task.Work) {
      now = Emitter.UNDOABLE;
    } else if (task instanceof Task.Start start) {
      // Only a command can create a dimension in a world whose outbox is full.
      now = start.spec() == null ? Emitter.START_OR_STOP : Emitter.UNDOABLE;
    } else if (task instanceof Task.Stop) {
      now = Emitter.START_OR_STOP;
    }
    // A store would cost the collector work, in every hook.
    if (emitter != now) {
      emitter = now;
    }
  }

  /** Forgets what the last boundary has dealt with. */
  void leaveBoundary() {
    draft.clear();
    letters = 0;
    orders = 0;
    news = 0;
  }

  /** Keeps what a message's log needs to take back the outputs and the writes from now on. */
  void track(UndoLog undo) {
    undo.save(this::saveOutputs);
    draft.track(undo);
  }

  private Runnable saveOutputs() {
    int size = outputs.size();
    int sent = letters;
    int submitted = orders;
    int emitted = news;
    return () -> {
      if (outputs.size() > size) {
        outputs.subList(size, outputs.size()).clear();
      }
      letters = sent;
      orders = submitted;
      news = emitted;
    };
  }

  /** Takes a message, a command or an event from a hook. */
  void add(Output output) {
    if (output instanceof Output.Message) {
      letters = within(letters + 1L, "send", "messages");
    } else if (output instanceof Output.CommandCall) {
      orders = within(orders + 1L, "submit", "commands");
    } else {
      news = within(news + 1L, "emit", "events");
    }
    outputs = with(outputs, output);
  }

  /** Throws unless all of them could be added. */
  void requireRoomFor(List<Output> more) {
    within(
        letters + more.stream().filter(Output.Message.class::isInstance).count(),
        "send",
        "messages");
    within(
        orders + more.stream().filter(Output.CommandCall.class::isInstance).count(),
        "submit",
        "commands");
    within(news + more.stream().filter(Output.Emitted.class::isInstance).count(), "emit", "events");
  }

  /** Emits an event of Orrery's own, which no limit may hold back. */
  void announce(Output.Emitted event) {
    outputs = with(outputs, event);
  }

  void giveBack(Output.MailResult mail) {
    outputs = with(outputs, mail);
  }

  void refuse(RefusedTree refused) {
    refusals = with(refusals, refused);
  }

  void countLanded(int entities) {
    landed += entities;
  }

  /** Hands over all that was gathered, and starts afresh. */
  Task.Report take(Task.Report.@Nullable Failure failure, long idleUntil, @Nullable Object answer) {
    Task.Report report =
        new Task.Report(
            departures.take(), refusals, landed, outputs, draft.take(), failure, idleUntil, answer);
    // A store would cost the collector work, in every dimension and tick.
    if (outputs instanceof ArrayList || refusals instanceof ArrayList) {
      outputs = List.of();
      refusals = List.of();
    }
    landed = 0;
    return report;
  }

  private static int within(long count, String verb, String sort) {
    if (count > Output.LIMIT) {
      throw new IllegalStateException(
          "a dimension may " + verb + " at most " + Output.LIMIT + " " + sort + " in a tick");
    }
    return (int) count;
  }

  /** A quiet task allocates no list. */
  private static <T> List<T> with(List<T> list, T element) {
    List<T> growable = list instanceof ArrayList ? list : new ArrayList<>();
    growable.add(element);
    return growable;
  }
}
