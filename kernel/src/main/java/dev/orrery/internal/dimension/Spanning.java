package dev.orrery.internal.dimension;

import dev.orrery.internal.base.Names;
import dev.orrery.internal.model.TypeDef;
import dev.orrery.internal.model.ZoneSpec;
import dev.orrery.internal.probe.Probe.ZoneMap;
import dev.orrery.internal.state.Contents;
import dev.orrery.internal.zone.Band;
import dev.orrery.internal.zone.Exchange;
import dev.orrery.internal.zone.Partition;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Has a dimension with zones span other nodes, from its home. No result depends on when it does.
 *
 * <p>Meanwhile the home's copy has the right entities in the right order, but the right cells only
 * in its own band. So {@link #gather} must come before anything reads a cell outside a zone, and
 * {@link #recall} before anything changes the dimension there.
 */
final class Spanning {
  private static final Logger LOG = LoggerFactory.getLogger(Spanning.class);

  private final HookRunner hooks;
  private final ZoneSpec spec;
  private final Peers.Source source;
  private final SpanPolicy policy;

  private @Nullable PeerExchange exchange;
  private boolean isGathered;
  private boolean hasWideHalos;
  private long startNanos;

  /** The size of its pages when the helpers found room for it. */
  private long copiedBytes;

  /** How many ticks in a row could not span, since they had other work. */
  private int mixedTicks;

  private String lastObstacle = "";

  Spanning(HookRunner hooks, ZoneSpec spec, Peers.Source source) {
    this.hooks = hooks;
    this.spec = spec;
    this.source = source;
    policy = new SpanPolicy(source.threshold().toNanos());
  }

  /** The exchange for this tick's stages, if the dimension spans nodes. */
  @Nullable PeerExchange exchange() {
    return exchange;
  }

  /** Comes before a tick. {@code hasOnlyZones} says that nothing is to run but its tick hooks. */
  void beginTick(long tick, boolean hasOnlyZones) {
    mixedTicks = hasOnlyZones || !policy.wantsToSpan() ? 0 : mixedTicks + 1;
    if (!hasOnlyZones) {
      recall("it has a message, a timer, a traveller or a job's outcome");
      if (mixedTicks == SpanPolicy.TRIAL_TICKS) {
        explain("each tick has a message, a timer, a traveller or a job's outcome");
      }
    } else if (exchange == null && policy.wantsToSpan()) {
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
      policy.noteTickAlone(nanos);
    } else if (exchange.hasEnded()) {
      Exchange.Obstacle obstacle = exchange.obstacle();
      hasWideHalos |= obstacle == Exchange.Obstacle.PUSH;
      noteEnd(obstacle.description);
    } else if (!hooks.hasFailed()) {
      String why = policy.noteTickSpanning(nanos, exchange.waitNanos(), exchange.others.size() + 1);
      if (why != null) {
        recall(why);
      } else if (hooks.state().contents().bytes() > 2 * copiedBytes) {
        recall("it has doubled in size, and the others may lack the room");
        policy.forgetTries();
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
      policy.noteGather(System.nanoTime() - before);
    }
  }

  /** Makes the dimension this node's alone, for a reason that is logged. */
  void recall(String why) {
    gather();
    if (exchange != null) {
      close();
      noteEnd(why);
    }
  }

  /** Must come before a node joins or leaves. */
  void beforeNodesChange() {
    recall("a node joins or leaves");
    policy.forgetTries();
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
    String obstacle = obstacleIn(state.type(), contents);
    Peers peers =
        obstacle == null
            ? source.open(contents::bytesWithValues, Band.mostNodes(spec, contents))
            : null;
    if (peers == null) {
      explain(obstacle != null ? obstacle : "it needs two nodes with the free heap for a copy");
      policy.noteEnd();
      return;
    }
    lastObstacle = "";
    copiedBytes = contents.bytes();
    Partition.Plan plan = Band.plan(spec, contents, peers.names().size(), hasWideHalos);
    exchange = new PeerExchange(peers, new Band(spec, contents, plan, Partition.HOME));
    peers.send(exchange.others, new Peers.Start(state.with(contents.freeze()), plan));
    LOG.info("dimension {} spans the nodes {}", name(), Names.list(peers.names()));
  }

  private @Nullable String obstacleIn(TypeDef type, Contents contents) {
    if (spec.maySleep()) {
      return "it has keepers, or an unbounded grid";
    } else if (!spec.wholeHooks().isEmpty() || !hooks.tools.attachments().all().isEmpty()) {
      return "it has a oncePerTick hook, or a script";
    } else if (!type.onStart().isEmpty() || !type.onStop().isEmpty()) {
      // What they set up outside the world would be missing on the other nodes.
      return "it has an onStart or onStop hook";
    }
    return Band.mostNodes(spec, contents) < 2 ? "it is under three zones long" : null;
  }

  private void explain(String obstacle) {
    if (!obstacle.equals(lastObstacle)) {
      lastObstacle = obstacle;
      LOG.info("dimension {} cannot span nodes, since {}", name(), obstacle);
    }
  }

  private void noteEnd(String why) {
    exchange = null;
    policy.noteEnd();
    LOG.info("dimension {} is back on one node, since {}", name(), why);
  }

  private String name() {
    return Names.quote(hooks.state().name());
  }
}
