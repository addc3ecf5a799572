package dev.orrery.runtime.internal.job;

import dev.orrery.internal.scheduler.PendingJob;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Queue;
import java.util.TreeSet;

/**
 * The jobs that wait for a lane's workers. Each dimension has one flow for its due jobs, earliest
 * first, and one for the rest. The flows are served round-robin, so that no flood starves another.
 * {@code orrery.jobs.queue-limit} bounds each dimension's share.
 */
final class FairQueue {
  private final Map<Integer, Flow> flows = new HashMap<>();

  /** Holds each flow once. A flow that cancels have emptied leaves when its turn comes. */
  private final Queue<Flow> turns = new ArrayDeque<>();

  private int size;

  private record Flow(int key, NavigableSet<PendingJob> jobs) {}

  int size() {
    return size;
  }

  void add(PendingJob job) {
    int key = keyOf(job);
    Flow flow = flows.get(key);
    if (flow == null) {
      flow = new Flow(key, new TreeSet<>(PendingJob.BY_URGENCY));
      flows.put(key, flow);
      turns.add(flow);
    }
    flow.jobs.add(job);
    size++;
  }

  void remove(PendingJob job) {
    Flow flow = flows.get(keyOf(job));
    if (flow != null && flow.jobs.remove(job)) {
      size--;
    }
  }

  /** Takes the job whose turn it is. The queue must not be empty. */
  PendingJob take() {
    while (true) {
      Flow flow = turns.remove();
      PendingJob job = flow.jobs.pollFirst();
      if (flow.jobs.isEmpty()) {
        flows.remove(flow.key);
      } else {
        turns.add(flow);
      }
      if (job != null) {
        size--;
        return job;
      }
    }
  }

  void clear() {
    flows.clear();
    turns.clear();
    size = 0;
  }

  private static int keyOf(PendingJob job) {
    return 2 * job.ordinal() + (job.isDue() ? 1 : 0);
  }
}
