package dev.orrery.samples.server.net;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Serves all connections on loopback from one thread, which never waits for a client. */
public final class LineServer implements Closeable {
  /** Small, or a slow client would get old news from the system's buffer. */
  private static final int SEND_BUFFER_BYTES = 32 << 10;

  private static final long MAX_MILLIS_BETWEEN_REFRESHES = 100;

  private final Limits limits;
  private final Consumer<String> log;
  private final ServerSocketChannel listener = ServerSocketChannel.open();
  private final Selector selector = Selector.open();
  private final Set<Connection> connections = new LinkedHashSet<>();

  /** One at most for each reply that is owed. */
  private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();

  private final AtomicBoolean hasNews = new AtomicBoolean();
  private volatile @Nullable Thread thread;
  private volatile boolean isClosed;

  /** Takes a port, or with 0 any that is free. Clients wait until {@link #start}. */
  public LineServer(int port, Limits limits, Consumer<String> log) throws IOException {
    this.limits = limits;
    this.log = log;
    try {
      listener.bind(
          new InetSocketAddress(InetAddress.getLoopbackAddress(), port), limits.connections());
      listener.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
    } catch (IOException e) {
      close();
      throw new IOException("cannot listen on port " + port + ": " + e.getMessage(), e);
    }
  }

  /** The port that it has taken. */
  public int port() {
    return listener.socket().getLocalPort();
  }

  /** Starts the network's thread, which makes a handler for each connection. */
  public void start(Function<Connection, LineHandler> handlers) {
    Thread started = new Thread(() -> serve(handlers), "server-network");
    started.setDaemon(true);
    thread = started;
    started.start();
  }

  /** Has the handlers look for news soon. Any thread may call it. */
  public void refresh() {
    hasNews.set(true);
    selector.wakeup();
  }

  /** Ends all connections, and waits for the network's thread. */
  @Override
  public void close() {
    isClosed = true;
    selector.wakeup();
    try {
      Thread running = thread;
      if (running != null) {
        running.join();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    closeQuietly(listener);
    closeQuietly(selector);
  }

  void later(Runnable task) {
    tasks.add(task);
    selector.wakeup();
  }

  void log(String line) {
    log.accept(line);
  }

  void forget(Connection connection, SocketChannel channel) {
    connections.remove(connection);
    closeQuietly(channel);
  }

  private void serve(Function<Connection, LineHandler> handlers) {
    long refreshed = System.nanoTime();
    try {
      while (!isClosed) {
        selector.select(key -> onReady(key, handlers), MAX_MILLIS_BETWEEN_REFRESHES);
        for (int waiting = tasks.size(); waiting > 0; waiting--) {
          tasks.remove().run();
        }
        long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - refreshed);
        if (hasNews.getAndSet(false) || millis >= MAX_MILLIS_BETWEEN_REFRESHES) {
          refreshed = System.nanoTime();
          listener.keyFor(selector).interestOps(SelectionKey.OP_ACCEPT);
          List.copyOf(connections).forEach(connection -> connection.refresh(limits));
        }
      }
    } catch (IOException e) {
      log("The network has failed: " + e);
    } finally {
      List.copyOf(connections).forEach(Connection::abandon);
      closeQuietly(listener);
    }
  }

  private void onReady(SelectionKey key, Function<Connection, LineHandler> handlers) {
    if (key.attachment() instanceof Connection connection) {
      connection.onReady();
      return;
    }
    SocketChannel channel = null;
    try {
      while ((channel = listener.accept()) != null) {
        open(channel, handlers);
      }
    } catch (IOException e) {
      log("Cannot accept a connection: " + e.getMessage());
      closeQuietly(channel);
      key.interestOps(0); // Until the next refresh, or a lack of files would make this spin.
    }
  }

  private void open(SocketChannel channel, Function<Connection, LineHandler> handlers)
      throws IOException {
    channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
    channel.setOption(StandardSocketOptions.SO_SNDBUF, SEND_BUFFER_BYTES);
    SelectionKey key = channel.configureBlocking(false).register(selector, SelectionKey.OP_READ);
    Connection connection = new Connection(this, key);
    key.attach(connection);
    if (connections.size() < limits.connections()) {
      connections.add(connection);
      connection.open(handlers.apply(connection));
    } else {
      connection.dismiss("the server is full");
    }
  }

  private void closeQuietly(@Nullable Closeable resource) {
    try {
      if (resource != null) {
        resource.close();
      }
    } catch (IOException e) {
      log("Cannot close a socket: " + e.getMessage());
    }
  }
}
