package dev.orrery.game;

import dev.orrery.Admission;
import dev.orrery.BooleanField;
import dev.orrery.Command;
import dev.orrery.Field;
import dev.orrery.Fields;
import dev.orrery.Model;
import dev.orrery.SharedState;
import dev.orrery.Storage;
import dev.orrery.TimerId;
import dev.orrery.World;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The allow list, the bans and the operators. A player is any name of up to 256 characters, and
 * names are compared exactly. A look-up takes the same time however long the lists are.
 */
public final class PlayerLists {
  /** The length, and the last tick, of a ban that lasts until it is pardoned. */
  public static final long FOREVER = Long.MAX_VALUE;

  private static final BooleanField ALLOW_LIST_ON = Field.ofBoolean("orrery.allow-list-on");
  private static final Storage<Boolean> ALLOWED = Storage.of("orrery.allowed", Boolean.class);
  private static final Storage<Boolean> OPERATORS = Storage.of("orrery.operators", Boolean.class);
  private static final Storage<Sentence> BANS = Storage.of("orrery.bans", Sentence.class);

  private PlayerLists() {}

  /** Adds the lists and their commands to a model. They start empty, with the allow list off. */
  public static void addTo(Model.Builder model) {
    model
        .shared(ALLOW_LIST_ON)
        .sharedStorage(ALLOWED)
        .sharedStorage(OPERATORS)
        .sharedStorage(BANS)
        .commands(
            UseAllowList.class,
            SetAllowed.class,
            SetOperator.class,
            BanPlayer.class,
            PardonPlayer.class);
  }

  /** Whether a player may join, and why not. Operators pass the allow list, but not a ban. */
  public static Admission admit(SharedState state, String player) {
    Sentence sentence = list(state, BANS).get(player);
    if (sentence != null) {
      Ban ban = sentence.ban;
      return Admission.refuse(
          "banned"
              + (ban.lastTick == FOREVER ? "" : " until tick " + ban.lastTick)
              + (ban.reason.isEmpty() ? "" : ": " + ban.reason));
    }
    return !isAllowListOn(state) || isAllowed(state, player) || isOperator(state, player)
        ? Admission.ADMIT
        : Admission.refuse("not on the allow list");
  }

  /** Whether only operators and those on the allow list may join. */
  public static boolean isAllowListOn(SharedState state) {
    return fields(state).get(ALLOW_LIST_ON);
  }

  /** Whether a player is on the allow list, be that on or off. */
  public static boolean isAllowed(SharedState state, String player) {
    return list(state, ALLOWED).containsKey(player);
  }

  /** Whether a player is an operator. */
  public static boolean isOperator(SharedState state, String player) {
    return list(state, OPERATORS).containsKey(player);
  }

  /** A player's ban, if one is in force. */
  public static Optional<Ban> banOf(SharedState state, String player) {
    return Optional.ofNullable(list(state, BANS).get(player)).map(Sentence::ban);
  }

  /** The allow list, sorted. */
  public static List<String> allowed(SharedState state) {
    return List.copyOf(list(state, ALLOWED).keySet());
  }

  /** The operators, sorted. */
  public static List<String> operators(SharedState state) {
    return List.copyOf(list(state, OPERATORS).keySet());
  }

  /** The bans in force, sorted by player. */
  public static List<Ban> bans(SharedState state) {
    return list(state, BANS).values().stream().map(Sentence::ban).toList();
  }

  private static Fields fields(SharedState state) {
    return GameChecks.require(state, ALLOW_LIST_ON, PlayerLists.class);
  }

  private static <V> Map<String, V> list(SharedState state, Storage<V> storage) {
    fields(state);
    return state.storage(storage);
  }

  private static boolean change(Map<String, Boolean> list, String player, boolean listed) {
    return listed ? list.put(player, true) == null : list.remove(player) != null;
  }

  /**
   * A ban in force.
   *
   * @param player who may not join
   * @param reason in words for people, or empty
   * @param lastTick at whose end it is lifted, or {@link PlayerLists#FOREVER}
   */
  public record Ban(String player, String reason, long lastTick) {}

  /** A stored ban, with the timer that lifts it, so that expired bans take no room. */
  private record Sentence(Ban ban, @Nullable TimerId pardon) {}

  /** Turns the allow list on or off, and returns whether that was a change. */
  public record UseAllowList(boolean on) implements Command<Boolean> {
    @Override
    public Boolean run(World world) {
      boolean was = isAllowListOn(world);
      world.shared().set(ALLOW_LIST_ON, on);
      return was != on;
    }
  }

  /** Puts a player on the allow list or takes it off, and returns whether that was a change. */
  public record SetAllowed(String player, boolean allowed) implements Command<Boolean> {
    /** Throws if the name is blank, or longer than 256 characters. */
    public SetAllowed {
      GameChecks.requireName("player", player);
    }

    @Override
    public Boolean run(World world) {
      return change(list(world, ALLOWED), player, allowed);
    }
  }

  /** Makes or unmakes an operator, and returns whether that was a change. */
  public record SetOperator(String player, boolean operator) implements Command<Boolean> {
    /** Throws if the name is blank, or longer than 256 characters. */
    public SetOperator {
      GameChecks.requireName("player", player);
    }

    @Override
    public Boolean run(World world) {
      return change(list(world, OPERATORS), player, operator);
    }
  }

  /** Bans a player for so many ticks, in place of any earlier ban. It removes no entity. */
  public record BanPlayer(String player, String reason, long ticks) implements Command<Ban> {
    /** Throws for a bad name, or unless the ticks are 1 or more, or {@link PlayerLists#FOREVER}. */
    public BanPlayer {
      GameChecks.requireName("player", player);
      Objects.requireNonNull(reason, "the reason is null");
      GameChecks.requireAtLeast("the ticks that a ban lasts", 1, ticks);
    }

    /** Bans a player until a pardon. */
    public BanPlayer(String player, String reason) {
      this(player, reason, FOREVER);
    }

    @Override
    public Ban run(World world) {
      PardonPlayer pardon = new PardonPlayer(player);
      world.run(pardon);
      Ban ban = new Ban(player, reason, GameChecks.sum(world.tick(), ticks));
      TimerId timer = ban.lastTick == FOREVER ? null : world.setTimer(ticks, pardon);
      list(world, BANS).put(player, new Sentence(ban, timer));
      return ban;
    }
  }

  /** Lifts a player's ban, and returns whether there was one. */
  public record PardonPlayer(String player) implements Command<Boolean> {
    /** Throws if the name is blank, or longer than 256 characters. */
    public PardonPlayer {
      GameChecks.requireName("player", player);
    }

    @Override
    public Boolean run(World world) {
      Sentence sentence = list(world, BANS).remove(player);
      if (sentence != null && sentence.pardon != null) {
        world.cancelTimer(sentence.pardon);
      }
      return sentence != null;
    }
  }
}
