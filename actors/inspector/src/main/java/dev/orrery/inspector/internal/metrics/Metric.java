package dev.orrery.inspector.internal.metrics;

import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Every metric. Names, labels and meanings are promised to users, and the manual lists them. */
public enum Metric {
  HEALTHY("healthy", null, "1, or 0 if the simulation has failed or is stalled"),
  RUNNING("running", null, "1 while it ticks by itself, or 0 while it is paused"),
  WORLD_TICK("world.tick", null, "The last tick that the world has finished"),
  DIMENSIONS("dimensions", null, "Dimensions in the world"),
  ENTITIES("entities", null, "Entities in the world"),
  TICKS("ticks", null, "Ticks finished since the start"),
  TICKS_SKIPPED("ticks.skipped", null, "Ticks that a paced world gave up catching up on"),
  TICK_OVERRUNS(
      "tick.overruns",
      null,
      "Ticks that took longer than the budget, with the work before them and their wait for due"
          + " jobs"),
  TICK_RATE("tick.rate", null, "Ticks a second, over about five seconds"),
  TICK_BUDGET(
      "tick.budget",
      "seconds",
      "The time that a tick has at orrery.tick-rate, or 0 if it is not paced"),
  TICK_DURATION("tick.duration", null, "How long ticks took, with their boundaries"),
  TICK_PHASE("tick.phase", "seconds", "Time in each phase of ticks"),
  TICK_BETWEEN(
      "tick.between",
      "seconds",
      "Work between ticks: host commands, the pauses of saves, and conditions"),
  TICK_JOB_WAIT("tick.job.wait", "seconds", "Time for which due jobs kept ticks from starting"),
  TICK_RUNNING(
      "tick.running",
      "seconds",
      "How long the tick under way has taken, or has waited for its jobs"),
  STALL(
      "stall",
      "seconds",
      "How long a hook, command or job that the watchdog names has held up the tick"),
  DIMENSION_TICK("dimension.tick", "seconds", "A dimension's work in ticks"),
  DIMENSION_BARRIER_WAIT(
      "dimension.barrier.wait",
      "seconds",
      "Time from the end of a dimension's work to the end of that phase"),
  DIMENSION_SLOWEST("dimension.slowest", null, "Ticks in which a dimension worked longest"),
  DIMENSION_RUNNING(
      "dimension.running", "seconds", "How long the work that a dimension is doing now has taken"),
  DIMENSION_ENTITIES("dimension.entities", null, "A dimension's entities"),
  DIMENSION_MEMORY(
      "dimension.memory",
      "bytes",
      "The pages of a dimension's entities, storages and layers, without the objects that they"
          + " refer to"),
  DIMENSION_LAYER_MEMORY(
      "dimension.layer.memory", "bytes", "The pages of a dimension's layers that are in memory"),
  DIMENSION_LAYER_DISK(
      "dimension.layer.disk", "bytes", "The pages of a dimension's layers that are only on disk"),
  DIMENSION_ENTITY_DISK(
      "dimension.entity.disk",
      "bytes",
      "The pages of a dimension's entities that are only on disk"),
  DIMENSION_AWAKE_ZONES("dimension.awake.zones", null, "A dimension's zones that are awake"),
  DIMENSION_QUARANTINED("dimension.quarantined", null, "1 for a dimension in quarantine"),
  HOOK_TIME("hook", "seconds", "Time in each hook of a dimension"),
  HOOK_CALLS("hook.calls", null, "Calls of each hook of a dimension"),
  ACTOR_MAILBOX("actor.mailbox.size", null, "Messages that wait in an actor's mailbox"),
  ACTOR_WAIT("actor.mailbox.wait", "seconds", "Time that messages have waited for an actor"),
  ACTOR_MESSAGES("actor.messages", null, "Messages that an actor has processed"),
  ACTOR_BUSY("actor.busy", "seconds", "Time that an actor has worked"),
  TELEPORTS("teleports", null, "Entities that teleported, by outcome"),
  COMMANDS("commands", null, "Commands that ran, by outcome"),
  COMMAND_DURATION("command.duration", null, "How long commands took"),
  JOBS_QUEUED("jobs.queued", null, "Jobs that wait for a worker"),
  JOBS_RUNNING("jobs.running", null, "Jobs that are on a worker"),
  JOBS("jobs", null, "Jobs that ended, by outcome"),
  JOB_LATENCY("job.latency", null, "Time from the start of a job to its delivery"),
  SAVES("saves", null, "Saves that ended, by outcome"),
  SAVE_PAUSE(
      "save.pause", null, "How long the world stood for a save's snapshot, or for its commit"),
  SAVE_DURATION("save.duration", null, "Time from the snapshot of a save until it was durable"),
  SAVE_WRITTEN("save.written", "bytes", "Compressed bytes that saves wrote"),
  SAVE_SIZE("save.size", "bytes", "Compressed bytes that the last good save needs"),
  SAVE_AGE("save.age", "seconds", "The age of the last good save or, with none, of the metrics"),
  OUTBOX_BACKLOG("outbox.backlog", null, "Events of an outbox that are not yet acknowledged"),
  OUTBOX_LIMIT("outbox.limit", null, "The backlog at which an outbox is full"),
  OUTBOX_AGE("outbox.age", "seconds", "How long the oldest event of an outbox has waited, or 0"),
  TICK_NETWORK(
      "tick.network",
      "seconds",
      "In a cluster, how much longer phases took than the work of their slowest nodes"),
  CLUSTER_RECOVERIES(
      "cluster.recoveries", null, "Times that a cluster has gone on without a node that it lost"),
  NODE_REACHABLE("node.reachable", null, "1 for a node that answers, or 0"),
  NODE_DIMENSIONS("node.dimensions", null, "Dimensions that a node holds"),
  NODE_WORK("node.work", "seconds", "A node's time in the phases of ticks"),
  NODE_SENT("node.sent", "bytes", "What a node has sent to the clock's node"),
  NODE_RECEIVED("node.received", "bytes", "What a node has been sent by the clock's node");

  private static final Set<String> LABELS =
      Set.of(
          "actor",
          "command",
          "dimension",
          "hook",
          "lane",
          "le",
          "outbox",
          "outcome",
          "phase",
          "role",
          SimulationMeters.NODE);

  /** The name in Micrometer. Each registry adds the unit and its own suffixes. */
  public final String meterName;

  final @Nullable String unit;
  final String description;

  Metric(String name, @Nullable String unit, String description) {
    meterName = "orrery." + name;
    this.unit = unit;
    this.description = description;
  }

  /** Throws for a tag with the key of one of Orrery's labels, which would overwrite the tag. */
  public static void checkFree(Tags tags) {
    for (Tag tag : tags) {
      if (LABELS.contains(tag.getKey())) {
        throw new IllegalArgumentException(
            "Orrery's metrics have a label %s of their own; give the tag another key, such as world"
                .formatted(tag.getKey()));
      }
    }
  }
}
