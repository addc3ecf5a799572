package dev.orrery.internal.world;

import dev.orrery.Event;
import dev.orrery.Outcome;
import dev.orrery.SimulationException;
import dev.orrery.internal.base.Ids;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.command.Ending;
import dev.orrery.internal.desk.JobResult;
import dev.orrery.internal.desk.JobRules;
import dev.orrery.internal.desk.TripLog;
import dev.orrery.internal.dimension.Mail;
import dev.orrery.internal.dimension.Task;
import dev.orrery.internal.exclusive.CommandRunner;
import dev.orrery.internal.exclusive.Stage;
import dev.orrery.internal.host.Happening;
import dev.orrery.internal.tick.Conductor;
import dev.orrery.internal.tick.Round;
import dev.orrery.internal.tick.Seat;
import dev.orrery.internal.view.Fingerprint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Takes a restored world through the entries of its journal.
 *
 * <p>Hooks may need what the start hooks hold outside the world, but what those change in it is in
 * the save already. So start and stop hooks run around the replay, and their changes are undone.
 */
final class Replay {
  private final Stage stage;
  private final Conductor conductor;
  private final CommandRunner commands;
  private final Iterator<Happening> journal;
  private List<Integer> unstarted = List.of();
  private boolean underWay;
  private @Nullable Comeback comeback;
  private final List<Happening.Receipt> receipts = new ArrayList<>(0);

  // What the journal has said of the next tick or command.
  private List<JobResult> jobs = List.of();
  private List<TripLog.CutShort> trips = List.of();

  Replay(Stage stage, Conductor conductor, CommandRunner commands, Iterator<Happening> journal) {
    this.stage = stage;
    this.conductor = conductor;
    this.commands = commands;
    this.journal = journal;
  }

  /** Makes it a part of the run that wrote the journal, whose start hooks stay in force. */
  void partOf(Comeback run) {
    comeback = run;
  }

  /** Plays the entries up to the next tick, and gives its first round, or null at the end. */
  @Nullable Round next() {
    long tick = conductor.finishedTick();
    stage.dispatch().takeUndelivered();
    while (journal.hasNext()) {
      Happening entry = journal.next();
      if (entry instanceof Happening.Receipt receipt) {
        receipts.add(receipt);
        continue;
      }
      if (entry instanceof Happening.Began began) {
        unstarted = began.unstarted();
        stage.world().jobs().replayUnder(new JobRules(began.jobsDueAfter(), began.jobQueueLimit()));
        continue;
      }
      if (!underWay) {
        begin(tick);
      }
      if (entry instanceof Happening.Ticked ticked) {
        return tickOf(ticked);
      }
      playOrBlame(tick, entry);
    }
    stage.world().jobs().limiter.restart(List.of());
    stage.dispatch().events.setReplaying(false);
    if (underWay && comeback == null) {
      rehearse(new Task.Stop(tick));
      stage.roster().seats().forEach(seat -> seat.started = false);
      stage.dispatch().forgetTraffic();
    }
    stage.world().jobs().replayUnder(null);
    return null;
  }

  /** The error for a replay that did not do what the run did. */
  static SimulationException astray(long tick, String how, @Nullable Throwable cause) {
    return new SimulationException(
        "the replay of the journal went astray at tick %s: %s. Either the model has changed, or it depends on something outside the world, such as the clock, or an id that a start hook keeps in a Java field. To start from the save alone, and lose what came after it, set orrery.save.replay = off"
            .formatted(tick, how),
        cause);
  }

  private void begin(long tick) {
    underWay = true;
    stage.dispatch().events.setReplaying(true);
    stage.roster().seats().forEach(seat -> seat.started = !unstarted.contains(seat.ordinal));
    rehearse(new Task.Start(tick, null, true));
    stage
        .roster()
        .seats()
        .forEach(
            seat ->
                seat.startedElsewhere = comeback != null && seat.started && seat.isQuarantined());
  }

  private void rehearse(Task task) {
    for (Seat seat : stage.roster().seats()) {
      if (seat.started) {
        commands.rehearse(seat.ordinal, task);
      }
    }
  }

  private Round tickOf(Happening.Ticked ticked) {
    if (ticked.tick() != conductor.finishedTick() + 1) {
      throw astray(
          conductor.finishedTick(), "the journal goes on with tick " + ticked.tick(), null);
    }
    Map<Integer, List<Mail>> mail = new HashMap<>();
    ticked.mail().forEach(bag -> mail.put(bag.ordinal(), bag.mail()));
    Map<Integer, List<JobResult>> ended =
        jobs.stream().collect(Collectors.groupingBy(job -> Ids.ordinalOf(job.id())));
    jobs = List.of();
    expectTrips();
    honourReceipts(receipt -> Ending.of(receipt.status(), receipt.reason()));
    return conductor.tick(mail, ended);
  }

  private void honourReceipts(Function<Happening.Receipt, Outcome<?>> outcomeOf) {
    for (Happening.Receipt receipt : receipts) {
      if (comeback != null) {
        comeback.answered(receipt.input(), outcomeOf.apply(receipt));
      }
    }
    receipts.clear();
  }

  private void expectTrips() {
    stage.world().jobs().limiter.restart(trips);
    trips = List.of();
  }

  private void playOrBlame(long tick, Happening entry) {
    try {
      play(tick, entry);
    } catch (SimulationException e) {
      throw e;
    } catch (RuntimeException e) {
      throw astray(tick, "an entry makes no sense: " + e, e);
    }
  }

  private void play(long tick, Happening entry) {
    if (entry instanceof Happening.JobsEnded ended) {
      jobs = ended.jobs();
    } else if (entry instanceof Happening.Tripped tripped) {
      trips = tripped.calls();
    } else if (entry instanceof Happening.Ran ran) {
      expectTrips();
      Ending<?> ending = commands.run(tick, ran.command());
      if (!ending.succeeded()) {
        throw astray(
            tick,
            "command %s had succeeded, and now fails: %s"
                .formatted(ran.command().getClass().getSimpleName(), ending.reason()),
            ending.cause());
      }
      honourReceipts(receipt -> ending);
    } else if (entry instanceof Happening.Failed failed) {
      stage
          .dispatch()
          .events
          .add(Names.WORLD, new Event.CommandFailed(failed.command(), failed.reason()));
      honourReceipts(receipt -> Ending.of(Outcome.Status.FAILED, failed.reason()));
    } else if (entry instanceof Happening.Checked check
        && new Fingerprint(stage, tick).at(check.stride()) != check.fingerprint()) {
      throw astray(tick, "the world is not as it was then", null);
    }
  }
}
