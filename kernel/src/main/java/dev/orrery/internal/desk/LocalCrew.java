package dev.orrery.internal.desk;

import dev.orrery.internal.job.Performer;
import dev.orrery.internal.job.Service;
import java.util.IdentityHashMap;

/** The crew of a world with no threads. It runs a job only when its driver says so. */
public final class LocalCrew implements Crew {
  private final IdentityHashMap<Service, Performer> performers = new IdentityHashMap<>(2);

  @Override
  public void launch(LiveTicket ticket) {}

  @Override
  public void withdraw(LiveTicket ticket) {}

  /** Runs a job on this thread. */
  public void perform(LiveTicket ticket) {
    ticket.perform(() -> performers.computeIfAbsent(ticket.service(), Service::newPerformer));
  }

  @Override
  public void dismiss() {
    performers.values().forEach(performer -> Closing.quietly(performer::close));
    performers.clear();
  }
}
