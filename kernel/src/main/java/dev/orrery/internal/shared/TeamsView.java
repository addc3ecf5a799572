package dev.orrery.internal.shared;

import dev.orrery.Teams;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.score.Scoreboard;
import java.util.List;
import java.util.Optional;

/** The teams, under a lease. */
record TeamsView(Lease lease, Scoreboard scoreboard) implements Teams {
  private static final String WHAT = "a view of the teams";

  @Override
  public List<String> names() {
    lease.checkRead(WHAT);
    return scoreboard.teams();
  }

  @Override
  public Optional<String> teamOf(String holder) {
    lease.checkRead(WHAT);
    return Optional.ofNullable(scoreboard.teamOf(holder));
  }

  @Override
  public List<String> members(String team) {
    lease.checkRead(WHAT);
    return scoreboard.members(team);
  }
}
