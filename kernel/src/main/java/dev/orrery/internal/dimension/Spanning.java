package dev.orrery.internal.dimension;

import dev.orrery.internal.base.Names;
import dev.orrery.internal.entity.Contents;
import dev.orrery.internal.model.TypeDef;
import dev.orrery.internal.model.ZoneSpec;
import dev.orrery.internal.probe.Probe.ZoneMap;
import dev.orrery.internal.zone.Band;
import dev.orrery.internal.zone.Partition;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides, on its home node, when a dimension with zones spans other nodes too. No result depends
 * on that.
 *
 * <p>While it does, the home's copy has the right entities in the right order, but the right cells
 * only in its own band. So {@link #gather} must come before anything reads a cell outside a zone,
 * and {@link #recall} before anything changes the dimension there.
 */
final class Spanning {
  private static final Logger LOG = LoggerFactory.getLogger(Spanning.class);

  /** So many slow ticks come before the first try. A JVM's first tick is slow anyway. */
  private static final int FIRST_DELAY_TICKS = 2;

  private static final int MAX_DELAY_TICKS = 1024;

  /** The mean of so many ticks is held against a tick on one node. */
  private static final int TRIAL_TICKS = 16;

  private final HookRunner hooks;
  private final ZoneSpec spec;
  private final Peers.Source source;
  private final long thresholdNanos;

  private @Nullable PeerExchange exchange;
  private boolean isGathered;
  private boolean hasWideHalos;
  private boolean hasExplained;

  /** It doubles after each try that has not paid for copying the dimension. */
  private int delayTicks;

  private int slowTicks;
  private long spannedTicks;
  private long startNanos;
  private long aloneNanos;
  private long trialNanos;

  Spanning(HookRunner hooks, ZoneSpec spec, Peers.Source source) {
    this.hooks = hooks;
    this.spec = spec;
    this.source = source;
    thresholdNanos = source.threshold().toNanos();
    delayTicks = thresholdNanos == 0 ? 0 : FIRST_DELAY_TICKS;
  }

  /** The exchange for this tick's stages, if the dimension spans nodes. */
  @Nullable PeerExchange exchange() {
    return exchange;
  }

  /** Comes before a tick. {@code hasOnlyZones} says that nothing is to run but its tick hooks. */
  void beginTick(long tick, boolean hasOnlyZones) {
    if (!hasOnlyZones) {
      recall();
      slowTicks = 0;
    } else if (exchange == null && slowTicks >= delayTicks) {
      open();
    }
    startNanos = System.nanoTime();
    if (exchange != null) {
      isGathered = false;
      exchange.beginTick();
      exchange.peers.send(exchange.others, new Peers.Tick(tick));
    }
  }

  void endTick() {
    long nanos = System.nanoTime() - startNanos;
    if (exchange == null) {
      aloneNanos = nanos;
      slowTicks = nanos < thresholdNanos ? 0 : Math.min(slowTicks + 1, MAX_DELAY_TICKS);
    } else if (exchange.hasEnded()) {
      hasWideHalos |= exchange.needsWideHalos();
      noteEnd("a zone has done what needs the whole of it");
    } else {
      trialNanos += nanos;
      if (++spannedTicks % TRIAL_TICKS == 0 && !hooks.hasFailed()) {
        if (thresholdNanos > 0 && trialNanos > TRIAL_TICKS * aloneNanos) {
          recall("its ticks have become slower than they were there");
        }
        trialNanos = 0;
      }
    }
  }

  /** Fetches the cells of the other bands, whose nodes keep them. */
  void gather() {
    if (exchange != null && !isGathered && !hooks.hasFailed()) {
      long before = System.nanoTime();
      exchange.peers.send(exchange.others, new Peers.Gather());
      for (int rank : exchange.others) {
        exchange.band().take(exchange.receiveCells(rank), hooks.tools.editor());
      }
      isGathered = true;
      trialNanos += System.nanoTime() - before;
    }
  }

  /** Makes the dimension this node's alone. */
  void recall() {
    recall("other work needs the whole of it");
  }

  private void recall(String why) {
    gather();
    if (exchange != null) {
      close();
      noteEnd(why);
    }
  }

  /** Lets the helpers go, with whatever they hold. */
  void close() {
    if (exchange != null && !hooks.hasFailed()) {
      exchange.peers.send(exchange.others, new Peers.End());
      exchange.end();
    }
  }

  /** Who runs which zones, or nothing while this node runs them all. */
  List<ZoneMap.Band> bands() {
    return exchange == null ? List.of() : exchange.band().describeAll(exchange.peers.names());
  }

  private void open() {
    DimensionState state = hooks.state();
    Contents contents = state.contents();
    String obstacle = obstacleIn(state.type());
    Peers peers =
        obstacle == null ? source.open(contents.bytes(), Band.mostNodes(spec, contents)) : null;
    if (peers == null) {
      if (obstacle != null && !hasExplained) {
        hasExplained = true;
        LOG.info("dimension {} cannot span nodes, since {}", Names.quote(state.name()), obstacle);
      }
      backOff();
      return;
    }
    Partition.Plan plan = Band.plan(spec, contents, peers.names().size(), hasWideHalos);
    exchange = new PeerExchange(peers, new Band(spec, contents, plan, Peers.HOME));
    peers.send(exchange.others, new Peers.Start(state.with(contents.freeze()), plan));
    LOG.info(
        "dimension {} spans the nodes {}", Names.quote(state.name()), Names.list(peers.names()));
  }

  private @Nullable String obstacleIn(TypeDef type) {
    if (spec.maySleep()) {
      return "it has keepers, or an unbounded grid";
    } else if (!spec.wholeHooks().isEmpty() || !hooks.tools.attachments().all().isEmpty()) {
      return "it has a oncePerTick hook, or a script";
    }
    // What they set up outside the world would be missing on the other nodes.
    return type.onStart().isEmpty() && type.onStop().isEmpty()
        ? null
        : "it has an onStart or onStop hook";
  }

  private void noteEnd(String why) {
    exchange = null;
    LOG.info("dimension {} is back on one node, since {}", Names.quote(hooks.state().name()), why);
    delayTicks = spannedTicks > 2 * TRIAL_TICKS ? Math.min(delayTicks, 1) : delayTicks;
    backOff();
  }

  private void backOff() {
    delayTicks = Math.min(2 * delayTicks, MAX_DELAY_TICKS);
    slowTicks = 0;
    spannedTicks = 0;
    trialNanos = 0;
  }
}
