package dev.orrery.runtime.internal.thread;

import java.util.Locale;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Makes a runtime's executors. A simulator gives its own, and so decides the order of all work. */
public interface Threads {
  Threads REAL = new Threads() {};

  /** What an executor is for. */
  enum Use {
    TICKS,
    JOBS,
    DELIVERIES,
    SAVES,
    JOURNAL,
    TIMER,
    CLUSTER
  }

  /** That many threads, which take their work from one queue. */
  default ExecutorService fixed(Use use, int count, ThreadFactory factory) {
    return use == Use.TICKS
        ? new ThreadPoolExecutor(count, count, 0, TimeUnit.SECONDS, new Spin.WorkQueue(), factory)
        : Executors.newFixedThreadPool(count, factory);
  }

  /** A thread for each piece of work under way. One that is idle for ten seconds ends. */
  default ExecutorService asNeeded(Use use, ThreadFactory factory) {
    return new ThreadPoolExecutor(
        0, Integer.MAX_VALUE, 10, TimeUnit.SECONDS, new SynchronousQueue<>(), factory);
  }

  /** One thread, which can also do work later. */
  default ScheduledExecutorService timer(Use use) {
    return Daemons.timer("orrery-" + use.name().toLowerCase(Locale.ROOT));
  }
}
