package dev.orrery.samples.bot;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One connection to a server on loopback. It keeps its mirror up to date as it reads. */
public final class Link implements Closeable {
  private static final Set<String> REPLIES = Set.of("ok", "refused", "retry", "error");
  private static final Duration REPLY_TIMEOUT = Duration.ofSeconds(60);
  private static final int RECEIVE_BUFFER_BYTES = 16 << 10;
  private static final int MAX_LINE_BYTES = 1 << 16;

  final Mirror mirror = new Mirror();

  private final Socket socket = new Socket();
  private final InputStream in;
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();

  /** Connects. */
  public Link(int port) throws IOException {
    try {
      socket.setTcpNoDelay(true);
      socket.setReceiveBufferSize(RECEIVE_BUFFER_BYTES);
      socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
      in = new BufferedInputStream(socket.getInputStream());
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }

  /** Sends a line, and gives its reply. A {@code bye} is an {@link EOFException}. */
  public String ask(String request) throws IOException {
    write((request + "\n").getBytes(UTF_8));
    return reply();
  }

  /** Sends any bytes. */
  public void write(byte[] bytes) throws IOException {
    socket.getOutputStream().write(bytes);
  }

  /** Waits for the next reply. */
  public String reply() throws IOException {
    String reply = readFor(REPLY_TIMEOUT);
    if (reply == null) {
      throw new SocketTimeoutException("the server has not answered");
    }
    return reply;
  }

  /** What the player sees, once the server has sent all that has happened. */
  public Mirror.Scene sync() throws IOException {
    ask("sync");
    return mirror.scene();
  }

  /** Reads updates until a reply comes, or with null until the time is up. */
  @Nullable String readFor(Duration time) throws IOException {
    long end = System.nanoTime() + time.toNanos();
    try {
      for (long left = time.toNanos(); left > 0; left = end - System.nanoTime()) {
        socket.setSoTimeout((int) (left / 1_000_000) + 1);
        String text = readLine();
        String keyword = text.split(" ", 2)[0];
        if (REPLIES.contains(keyword)) {
          return text;
        } else if (keyword.equals("bye")) {
          throw new EOFException(text);
        }
        mirror.apply(text);
      }
    } catch (SocketTimeoutException timeIsUp) {
      // A line that is half read stays for the next call.
    }
    return null;
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }

  private String readLine() throws IOException {
    for (int next = in.read(); next != '\n'; next = in.read()) {
      if (next < 0) {
        throw new EOFException("the server has closed the connection");
      } else if (line.size() == MAX_LINE_BYTES) {
        throw new IllegalStateException("the server sent a line that is too long");
      }
      line.write(next);
    }
    String text = line.toString(UTF_8);
    line.reset();
    return text;
  }
}
