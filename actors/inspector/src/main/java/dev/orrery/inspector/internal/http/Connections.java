package dev.orrery.inspector.internal.http;

import dev.orrery.runtime.internal.thread.Daemons;
import java.io.Closeable;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gives each connection a thread and a deadline. The process shares its files and memory with the
 * world, so connections and buffered responses are limited. At a limit the oldest connection is
 * closed, so slow clients cannot shut others out.
 *
 * <p>The threads are the inspector's own because they block on sockets, and must answer while the
 * simulation's are stuck. One of them accepts, and closes what is overdue. The lock guards the set
 * of open connections, which all of them change.
 */
final class Connections {
  private static final Logger LOG = LoggerFactory.getLogger(Connections.class);
  private static final int MAX_CONNECTIONS = 64;
  private static final long MAX_BUFFERED_BYTES = 32 << 20;
  private static final long DEADLINE_NANOS = TimeUnit.SECONDS.toNanos(10);
  private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final ServerSocket listener;
  private final Handler handler;
  private final ExecutorService threads =
      Executors.newCachedThreadPool(Daemons.named("orrery-inspector"));

  private final CompletableFuture<?> accepting;

  /** Oldest first. */
  private final Set<Connection> open = new LinkedHashSet<>();

  interface Handler {
    void serve(Connection connection) throws IOException;
  }

  final class Connection {
    final Socket socket;
    private final long deadlineNanos = System.nanoTime() + DEADLINE_NANOS;
    private @Nullable Thread thread;
    private long bufferedBytes;

    private Connection(Socket socket) {
      this.socket = socket;
    }

    /**
     * Records the size of its response, and closes older connections while the sum is too large.
     */
    void setBufferedBytes(long bytes) {
      synchronized (Connections.this) {
        bufferedBytes = bytes;
        long total = open.stream().mapToLong(other -> other.bufferedBytes).sum();
        for (Connection other : List.copyOf(open)) {
          // Small replies fit in the socket's buffer, so a probe need not end a large one.
          if (total > MAX_BUFFERED_BYTES
              && bytes >= 1 << 16
              && other != this
              && other.bufferedBytes > 0) {
            total -= other.bufferedBytes;
            end(other);
          }
        }
      }
    }
  }

  Connections(ServerSocket listener, Handler handler) {
    this.listener = listener;
    this.handler = handler;
    accepting = CompletableFuture.runAsync(this::accept, threads);
  }

  private void accept() {
    while (!listener.isClosed()) {
      try {
        listener.setSoTimeout(closeOverdue());
        start(new Connection(listener.accept()));
      } catch (SocketTimeoutException e) {
        // The oldest connection is overdue, and the next round closes it.
      } catch (IOException | OutOfMemoryError e) {
        // The listener was closed, or the process is out of files or threads for now.
        if (!listener.isClosed()) {
          LOG.debug("the inspector could not take a connection", e);
          LockSupport.parkNanos(RETRY_NANOS);
        }
      }
    }
  }

  /** Returns the milliseconds until the next deadline, or 0, which means no timeout, if none. */
  private synchronized int closeOverdue() {
    for (Connection connection : List.copyOf(open)) {
      long leftNanos = connection.deadlineNanos - System.nanoTime();
      if (leftNanos > 0) {
        return (int) TimeUnit.NANOSECONDS.toMillis(leftNanos) + 1;
      }
      end(connection);
    }
    return 0;
  }

  private synchronized void start(Connection connection) {
    if (open.size() == MAX_CONNECTIONS) {
      end(open.iterator().next());
    }
    open.add(connection);

    threads.execute(
        () -> {
          runOn(connection, Thread.currentThread());
          try {
            handler.serve(connection);
          } catch (IOException e) {
            LOG.trace("a client has left, or was cut off", e);
          } finally {

            runOn(connection, null);
            end(connection);
          }
        });
  }

  private synchronized void runOn(Connection connection, @Nullable Thread thread) {
    connection.thread = thread;
  }

  private synchronized void end(Connection connection) {
    if (open.remove(connection)) {
      close(connection.socket);
      if (connection.thread != null) {
        connection.thread.interrupt();
      }
    }
  }

  void close() {
    close(listener);
    // The port is free only once the thread that accepts has let go of it.
    accepting.join();
    synchronized (this) {
      List.copyOf(open).forEach(this::end);
    }
    threads.shutdownNow();
  }

  private static void close(Closeable socket) {
    try {
      socket.close();
    } catch (IOException e) {
      LOG.debug("the inspector could not close a socket", e);
    }
  }
}
