package dev.orrery.internal.desk;

import dev.orrery.Job;
import dev.orrery.Outcome;
import dev.orrery.internal.command.Ending;
import dev.orrery.internal.job.Performer;
import dev.orrery.internal.job.Service;
import dev.orrery.internal.job.Ticket;
import java.time.Duration;

/** The lane of the jobs that no extension takes. It has no state, so all share one performer. */
record JavaLane(int workers) implements Service, Performer {
  @Override
  public boolean takes(Job<?> job) {
    return true;
  }

  @Override
  public String lane() {
    return "java";
  }

  @Override
  public Duration giveUpAfter() {
    return Duration.ZERO;
  }

  @Override
  public Performer newPerformer() {
    return this;
  }

  @Override
  public Outcome<?> perform(Ticket ticket) {
    try {
      return Ending.done(ticket.job().run(ticket));
    } catch (Exception thrown) {
      return ((LiveTicket) ticket).failure(thrown);
    }
  }

  @Override
  public void close() {}
}
