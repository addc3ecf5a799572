package dev.orrery.internal.dimension;

import dev.orrery.RandomStream;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.access.SplitMix;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.shared.SharedStore;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A dimension's random streams. Each is SplitMix64, started afresh in every tick from a hash of the
 * seed, the ordinal, the tick, the occasion and its name. So there is no random state to save.
 */
public final class RandomStreams {
  /** Keeps the hooks around a tick from repeating its draws. The codes are part of the result. */
  enum Occasion {
    TICK(0),
    CREATE(1),
    START(2),
    STOP(3);

    private final int code;

    Occasion(int code) {
      this.code = code;
    }
  }

  /** The occasions from this one on are those of commands. */
  private static final long FIRST_OF_COMMANDS = 4;

  /** More streams than this are not kept, since a model may name them after its entities. */
  private static final int MOST_KEPT = 16;

  private final long seed;
  private final int ordinal;

  /**
   * Each stream's state, and then the generation that it is of. They are reused, since each new
   * object that an old one points to costs the collector work, in every dimension and tick.
   */
  private final Map<String, long[]> states = new HashMap<>();

  private long generation = 1;
  private boolean hasOpenedAny;
  private long tick;
  private long occasion = Occasion.CREATE.code;

  /** For a part of a command: gives out its occasion, when it first draws. */
  private @Nullable LongSupplier commandNumber;

  /** While a message may have to be undone: where it found each stream that it has opened. */
  private @Nullable Map<String, Long> saved;

  RandomStreams(long seed, int ordinal) {
    this.seed = seed;
    this.ordinal = ordinal;
  }

  /** Streams for one part of a command. One that draws nothing, or is undone, shifts no other. */
  public static RandomStreams forCommand(
      WorldEnvironment world, int ordinal, long tick, UndoLog undo) {
    RandomStreams streams = new RandomStreams(world.seed(), ordinal);
    streams.tick = tick;
    streams.commandNumber = () -> world.shared().next(SharedStore.Counter.DRAWS, undo);
    return streams;
  }

  void restart(long newTick, Occasion newOccasion) {
    tick = newTick;
    occasion = newOccasion.code;
    forgetStates();
  }

  /** Starts the streams as they were started at an earlier time, in a command or not. */
  void repeat(long itsTick, long itsOccasion) {
    commandNumber = null;
    tick = itsTick;
    occasion = itsOccasion;
    forgetStates();
  }

  private void forgetStates() {
    generation++;
    hasOpenedAny = false;
    if (states.size() > MOST_KEPT) {
      states.clear();
    }
  }

  /** What the streams since the last restart have started from. */
  long occasion() {
    return occasion;
  }

  /** Keeps what a message's log needs to take back the draws from now on. */
  void track(UndoLog undo) {
    Map<String, Long> before = new HashMap<>();
    Runnable step = () -> before.forEach((name, state) -> stateOf(name)[0] = state);
    undo.onEnd(() -> saved = null);
    undo.save(
        () -> {
          before.clear();
          return step;
        });
    saved = before;
  }

  public RandomStream open(Lease lease, String name) {
    return new SplitMix(lease, stateOf(name));
  }

  /** What a parallel loop's streams of a name start from. Its parts ask at once, so it locks. */
  synchronized long seedForParts(String name) {
    return stateOf(name)[0];
  }

  /** Takes one draw from a stream that a parallel loop has used, so that the next loop's differ. */
  void skipDraw(String name) {
    stateOf(name)[0] += Hasher.GOLDEN_GAMMA;
  }

  private long[] stateOf(String name) {
    long[] state = states.get(name);
    if (state == null) {
      Names.check("random stream", name);
      state = new long[2];
      states.put(name, state);
    }
    if (state[1] != generation) {
      if (commandNumber != null && !hasOpenedAny) {
        occasion = FIRST_OF_COMMANDS + commandNumber.getAsLong();
      }
      hasOpenedAny = true;
      state[0] = new Hasher().add(seed).add(ordinal).add(tick).add(occasion).add(name).value();
      state[1] = generation;
    }
    if (saved != null && !saved.containsKey(name)) {
      saved.put(name, state[0]);
    }
    return state;
  }
}
