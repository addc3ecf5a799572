package dev.orrery.samples.server.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One client's socket. Only the network's thread may use it.
 *
 * <p>It takes no line and no news while output waits, and no line while a reply is owed. So it
 * holds one buffer of input, and at most one piece of news and one reply.
 */
public final class Connection {
  /** With the line's end. */
  private static final int MAX_LINE_BYTES = 1024;

  private final LineServer server;
  private final SelectionKey key;
  private final SocketChannel channel;
  private final ByteBuffer input = ByteBuffer.allocate(MAX_LINE_BYTES);
  private final Queue<ByteBuffer> output = new ArrayDeque<>();
  private final long openedNanos = System.nanoTime();
  private @Nullable LineHandler handler;
  private long progressNanos;
  private boolean owesReply;
  private boolean isAdmitted;
  private boolean hasInputEnded;

  Connection(LineServer server, SelectionKey key) {
    this.server = server;
    this.key = key;
    channel = (SocketChannel) key.channel();
  }

  /** Lifts the time limit for logging in. */
  public void admit() {
    isAdmitted = true;
  }

  /** Sends whole lines, each with its end. */
  public void send(String lines) {
    if (output.isEmpty()) {
      progressNanos = System.nanoTime();
    }
    output.add(ByteBuffer.wrap(lines.getBytes(UTF_8)));
  }

  /** Answers the last line. */
  public void reply(String line) {
    owesReply = false;
    send(line + "\n");
  }

  /** Answers the last line once a future is done, if the connection is still open. */
  @SuppressWarnings("FutureReturnValueIgnored") // The callback only queues a task.
  public <T> void replyWhen(CompletableFuture<T> future, Function<T, String> line) {

    future.thenAccept(result -> server.later(() -> run(() -> reply(line.apply(result)))));
  }

  /** Closes it, with a last line that a client gets only if it keeps up. */
  public void dismiss(String reason) {
    send("bye " + reason + "\n");
    try {
      write();
    } catch (IOException gone) {
      // It is closed either way.
    }
    close();
  }

  void open(LineHandler newHandler) {
    handler = newHandler;
  }

  void onReady() {
    run(() -> {});
  }

  void refresh(Limits limits) {
    long now = System.nanoTime();
    if (!isAdmitted && now - openedNanos > limits.login().toNanos()) {
      dismiss("you took too long to log in");
    } else if (output.isEmpty() && handler != null) {
      run(handler::onRefresh);
    } else if (now - progressNanos > limits.stall().toNanos()) {
      onReady(); // A selector tells of room only once there is plenty.
      if (now - progressNanos > limits.stall().toNanos()) {
        server.log("Dropped a client that had stopped reading.");
        close();
      }
    }
  }

  void abandon() {
    handler = null;
    dismiss("the server is stopping");
  }

  /** Does some work, and then all the input and output that is possible. */
  private void run(Runnable work) {
    if (!channel.isOpen()) {
      return;
    }
    try {
      work.run();
      exchange();
    } catch (IOException gone) {
      close();
    } catch (RuntimeException failure) {
      server.log("A connection failed: " + failure);
      dismiss("the server has failed to serve you");
    }
  }

  /** Reads once at most, so that a flood takes turns with the other clients. */
  private void exchange() throws IOException {
    write();
    if (key.isValid() && key.isReadable() && input.hasRemaining()) {
      hasInputEnded = channel.read(input) < 0;
    }
    while (isIdle() && takeLine()) {
      write();
    }
    if (isIdle() && !input.hasRemaining()) {
      dismiss("a line is longer than " + MAX_LINE_BYTES + " bytes");
    } else if (isIdle() && hasInputEnded) {
      close();
    } else if (key.isValid()) {
      boolean reads = input.hasRemaining() && !hasInputEnded;
      key.interestOps(
          (reads ? SelectionKey.OP_READ : 0) | (output.isEmpty() ? 0 : SelectionKey.OP_WRITE));
    }
  }

  private boolean isIdle() {
    return channel.isOpen() && !owesReply && output.isEmpty();
  }

  private boolean takeLine() {
    for (int end = 0; end < input.position() && handler != null; end++) {
      if (input.get(end) == '\n') {
        int length = end > 0 && input.get(end - 1) == '\r' ? end - 1 : end;
        String line = new String(input.array(), 0, length, UTF_8);
        input.flip().position(end + 1).compact();
        owesReply = true;
        handler.onLine(line);
        return true;
      }
    }
    return false;
  }

  private void write() throws IOException {
    while (channel.isOpen() && !output.isEmpty()) {
      if (channel.write(output.element()) > 0) {
        progressNanos = System.nanoTime();
      }
      if (output.element().hasRemaining()) {
        return;
      }
      output.remove();
    }
  }

  private void close() {
    if (channel.isOpen()) {
      server.forget(this, channel);
      try {
        if (handler != null) {
          handler.onClose();
        }
      } catch (RuntimeException failure) {
        server.log("A connection failed as it closed: " + failure);
      }
    }
  }
}
