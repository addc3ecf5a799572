package dev.orrery.internal.world;

import dev.orrery.Command;
import dev.orrery.Outcome;
import dev.orrery.ValueList;
import dev.orrery.internal.desk.JobResult;
import dev.orrery.internal.desk.JobRules;
import dev.orrery.internal.desk.TripLog;
import dev.orrery.internal.dimension.Mail;
import dev.orrery.internal.exclusive.Remote;
import dev.orrery.internal.exclusive.Stage;
import dev.orrery.internal.host.Happening;
import dev.orrery.internal.host.Ledger;
import dev.orrery.internal.view.Fingerprint;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Writes a world's inputs into its ledger, with checks that a replay must meet. */
final class Recorder {
  private final Ledger ledger;
  private final Stage stage;

  /** That of the last check. At first it is one that would read next to nothing. */
  private long stride = Integer.MAX_VALUE;

  private Map<Integer, List<Mail>> mail = Map.of();
  private Map<Integer, List<JobResult>> jobs = Map.of();

  Recorder(Stage stage, Ledger ledger) {
    this.stage = stage;
    this.ledger = ledger;
  }

  Happening.Began beginning() {
    JobRules rules = stage.world().jobs().rules();
    return new Happening.Began(
        ValueList.copyOf(
            stage.roster().seats().stream()
                .filter(seat -> !seat.started)
                .map(seat -> seat.ordinal)
                .toList()),
        rules.dueAfterTicks(),
        rules.queueLimit());
  }

  void tickStarts(Map<Integer, List<Mail>> itsMail, Map<Integer, List<JobResult>> itsJobs) {
    jobs = itsJobs;
    stage.world().jobs().limiter.restart(List.of());
    mail = itsMail;
  }

  /** Only now is the tick written down, so that one which fails is never replayed. */
  void tickEnded(long tick) {
    List<Happening.Mailbag> bags = new ArrayList<>(mail.size());
    mail.forEach((ordinal, own) -> bags.add(new Happening.Mailbag(ordinal, ValueList.copyOf(own))));
    mail = Map.of();
    List<JobResult> ended =
        stage.dimensions() instanceof Remote remote
            ? remote.deliveredJobs()
            : jobs.values().stream().flatMap(List::stream).toList();
    jobs = Map.of();
    if (!ended.isEmpty()) {
      ledger.add(new Happening.JobsEnded(ValueList.copyOf(ended)));
    }
    addTrips();
    ledger.add(new Happening.Ticked(tick, ValueList.copyOf(bags)));
    check(tick);
  }

  void commandStarts() {
    stage.world().jobs().limiter.restart(List.of());
  }

  void commandEnded(Command<?> command, Outcome<?> outcome) {
    if (outcome.succeeded()) {
      addTrips();
    }
    ledger.add(
        outcome.succeeded()
            ? new Happening.Ran(command)
            : new Happening.Failed(command.getClass().getSimpleName(), outcome.reason()));
  }

  void check(long tick) {
    Fingerprint fingerprint = new Fingerprint(stage, tick);
    stride = fingerprint.strideFor(ledger.checkLimit(), stride);
    ledger.add(new Happening.Checked(stride, fingerprint.at(stride)));
  }

  private void addTrips() {
    List<TripLog.CutShort> trips = stage.world().jobs().limiter.noted();
    if (!trips.isEmpty()) {
      ledger.add(new Happening.Tripped(ValueList.copyOf(trips)));
    }
  }
}
