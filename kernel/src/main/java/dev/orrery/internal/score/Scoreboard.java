package dev.orrery.internal.score;

import dev.orrery.internal.base.Names;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.state.StatePart;
import dev.orrery.internal.state.StateParts;
import dev.orrery.internal.state.TablePart;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Objectives and teams. It changes only at a boundary, and any thread may read it in between. */
public final class Scoreboard {
  private static final String TEAMS = "teams";
  private static final String TEAM_BY_HOLDER = "teamByHolder";

  /** The objectives, the teams and their members, in their saved order. */
  public final List<StatePart> parts;

  private final Map<String, KeyedRows> objectives;

  /** A set: its numbers mean nothing. */
  private final KeyedRows teams;

  public final KeyedRows teamByHolder;

  /** The scoreboard that is held in the world's parts. */
  public Scoreboard(StateParts all) {
    Objectives scores = all.get(Objectives.NAME, Objectives.class);
    TablePart names = all.get(TEAMS, TablePart.class);
    TablePart members = all.get(TEAM_BY_HOLDER, TablePart.class);
    parts = List.of(scores, names, members);
    objectives = scores.tables();
    teams = names.entries();
    teamByHolder = members.entries();
  }

  /** The parts of a new world's scoreboard, in their saved order. */
  public static List<StatePart> newParts(List<String> objectiveNames) {
    Objectives objectives = new Objectives(new HashMap<>());
    objectives.setTableNames(objectiveNames);
    return List.of(
        objectives, new TablePart(TEAMS, long.class), new TablePart(TEAM_BY_HOLDER, String.class));
  }

  /** How many scores, teams and members there are. */
  public long size() {
    long size = (long) teams.size() + teamByHolder.size();
    for (KeyedRows scores : objectives.values()) {
      size += scores.size();
    }
    return size;
  }

  public List<String> objectives() {
    return objectives.keySet().stream().sorted().toList();
  }

  /** The scores of an objective, which must exist. */
  public KeyedRows scores(String objective) {
    KeyedRows scores = objectives.get(objective);
    if (scores == null) {
      throw new IllegalArgumentException(
          Names.thereIsNo("objective", objective, objectives())
              + ". A saved world gets no new one from its model, but by a migration");
    }
    return scores;
  }

  public void addObjective(String name, UndoLog undo) {
    if (objectives.containsKey(Names.check("objective", name))) {
      throw new IllegalArgumentException("there is already an objective " + Names.quote(name));
    }
    undo.onRollback(() -> objectives.remove(name));
    objectives.put(name, new KeyedRows(long.class));
  }

  public void removeObjective(String name, UndoLog undo) {
    KeyedRows scores = scores(name);
    undo.onRollback(() -> objectives.put(name, scores));
    objectives.remove(name);
  }

  public List<String> teams() {
    return teams.keys().sorted().toList();
  }

  public @Nullable String teamOf(String holder) {
    return (String) teamByHolder.get(holder);
  }

  public List<String> members(String team) {
    requireTeam(team);
    return IntStream.range(0, teamByHolder.size())
        .filter(row -> teamByHolder.valueAt(row).equals(team))
        .mapToObj(teamByHolder::keyAt)
        .sorted()
        .toList();
  }

  /** Checks now, and gives the change to make. */
  public Runnable addTeam(String name, UndoLog undo) {
    if (teams.get(Names.check("team", name)) != null) {
      throw new IllegalArgumentException("there is already a team " + Names.quote(name));
    }
    return () -> teams.put(name, 0L, undo);
  }

  /** Checks now, and gives the change to make. */
  public Runnable removeTeam(String name, UndoLog undo) {
    List<String> members = members(name);
    return () -> {
      members.forEach(holder -> teamByHolder.put(holder, null, undo));
      teams.put(name, null, undo);
    };
  }

  /** Checks now, and gives the change that puts a holder into a team, or with null into none. */
  public Runnable setTeam(String holder, @Nullable String team, UndoLog undo) {
    Names.check("score holder", holder);
    if (team != null) {
      requireTeam(team);
    }
    return () -> teamByHolder.put(holder, team, undo);
  }

  /** The holders whose scores differ from those of another copy, for each objective with any. */
  public Map<String, List<String>> scoresThatDifferFrom(Scoreboard other) {
    KeyedRows none = new KeyedRows(long.class);
    Map<String, List<String>> differing = new TreeMap<>();
    for (Scoreboard either : List.of(this, other)) {
      for (String name : either.objectives.keySet()) {
        differing.computeIfAbsent(
            name,
            unused ->
                objectives
                    .getOrDefault(name, none)
                    .keysThatDifferFrom(other.objectives.getOrDefault(name, none)));
      }
    }
    differing.values().removeIf(List::isEmpty);
    return Collections.unmodifiableMap(differing);
  }

  public List<String> membersThatDifferFrom(Scoreboard other) {
    return teamByHolder.keysThatDifferFrom(other.teamByHolder);
  }

  private void requireTeam(String name) {
    if (teams.get(name) == null) {
      throw Names.unknown("team", name, teams());
    }
  }
}
