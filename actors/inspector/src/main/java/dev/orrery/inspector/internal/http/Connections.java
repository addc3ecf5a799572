package dev.orrery.inspector.internal.http;

import dev.orrery.runtime.internal.thread.Daemons;
import java.io.Closeable;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gives each connection a thread and a deadline. Files and memory are shared with the world, so
 * clients get only so much of them. Then the oldest makes way, and slow ones shut nobody out.
 */
final class Connections {
  private static final Logger LOG = LoggerFactory.getLogger(Connections.class);
  private static final int MAX_AT_ONCE = 64;
  private static final long MAX_HELD_BYTES = 32 << 20;
  private static final long DEADLINE_SECONDS = 10;
  private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final ServerSocket listener;
  private final Handler handler;
  private final ExecutorService threads =
      Executors.newCachedThreadPool(Daemons.named("orrery-inspector"));
  private final ScheduledExecutorService timer = Daemons.timer("orrery-inspector-deadlines");
  private final CompletableFuture<?> accepting;

  /** Oldest first. */
  private final Set<Connection> open = new LinkedHashSet<>();

  interface Handler {
    void serve(Connection connection) throws IOException;
  }

  final class Connection {
    final Socket socket;
    private @Nullable Thread thread;
    private long heldBytes;

    private Connection(Socket socket) {
      this.socket = socket;
    }

    /** Says how large a reply it holds. One that is too large for the limit is sent alone. */
    void holds(long bytes) {
      synchronized (Connections.this) {
        heldBytes = bytes;
        long total = open.stream().mapToLong(other -> other.heldBytes).sum();
        for (Connection other : List.copyOf(open)) {
          // Small replies fit in the socket's buffer, so a probe need not end a large one.
          if (total > MAX_HELD_BYTES && bytes >= 1 << 16 && other != this && other.heldBytes > 0) {
            total -= other.heldBytes;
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
        admit(new Connection(listener.accept()));
      } catch (IOException | OutOfMemoryError e) {
        // It was closed, or the process is out of files or threads for now.
        if (!listener.isClosed()) {
          LOG.debug("the inspector could not take a connection", e);
          LockSupport.parkNanos(RETRY_NANOS);
        }
      }
    }
  }

  private synchronized void admit(Connection connection) {
    if (open.size() == MAX_AT_ONCE) {
      end(open.iterator().next());
    }
    open.add(connection);
    Future<?> deadline = timer.schedule(() -> end(connection), DEADLINE_SECONDS, TimeUnit.SECONDS);
    threads.execute(
        () -> {
          runOn(connection, Thread.currentThread());
          try {
            handler.serve(connection);
          } catch (IOException e) {
            LOG.trace("a client has left, or was cut off", e);
          } finally {
            deadline.cancel(false);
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
    timer.shutdownNow();
  }

  private static void close(Closeable socket) {
    try {
      socket.close();
    } catch (IOException e) {
      LOG.debug("the inspector could not close a socket", e);
    }
  }
}
