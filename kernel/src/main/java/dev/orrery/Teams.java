package dev.orrery;

import java.util.List;
import java.util.Optional;

/** Groups of score holders. A holder is in one team at most, and a {@link World} changes them. */
public interface Teams {
  /** The names of all teams, sorted. */
  List<String> names();

  /** The holder's team, if it has one. */
  Optional<String> teamOf(String holder);

  /**
   * A team's members, sorted. It takes one pass over the members of all teams.
   *
   * @throws IllegalArgumentException if there is no such team
   */
  List<String> members(String team);
}
