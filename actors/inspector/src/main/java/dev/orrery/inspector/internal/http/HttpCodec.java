package dev.orrery.inspector.internal.http;

import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.util.Map;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.DefaultContentLengthStrategy;
import org.apache.hc.core5.http.impl.io.DefaultHttpRequestParser;
import org.apache.hc.core5.http.impl.io.DefaultHttpResponseWriter;
import org.apache.hc.core5.http.impl.io.SessionInputBufferImpl;
import org.apache.hc.core5.http.impl.io.SessionOutputBufferImpl;
import org.apache.hc.core5.http.message.BasicClassicHttpResponse;

/** Reads the one HTTP request of a connection, and writes its response. */
final class HttpCodec {
  private static final int MAX_TARGET_BYTES = 8 << 10;

  /** It is this large because browsers send the cookies of all other servers on localhost. */
  private static final int MAX_HEAD_BYTES = 64 << 10;

  private static final int MAX_BODY_BYTES = 1 << 10;
  private static final int MAX_DRAINED_BYTES = 16 << 20;
  private static final int BUFFER_BYTES = 2 << 10;
  private static final Http1Config NO_OTHER_LIMITS =
      Http1Config.custom().setMaxLineLength(0).setMaxHeaderCount(0).build();
  private static final Map<String, String> FIXED_HEADERS =
      Map.of(
          "Cache-Control", "no-store",
          "Connection", "close",
          "Content-Security-Policy",
              "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
          "Cross-Origin-Resource-Policy", "same-origin",
          "X-Content-Type-Options", "nosniff");

  private HttpCodec() {}

  private static final class LimitedHead extends FilterInputStream {
    private int left = MAX_HEAD_BYTES;

    LimitedHead(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      if (left == 0) {
        throw tooLarge(431, "the address and the headers", MAX_HEAD_BYTES);
      }
      int count = in.read(bytes, offset, Math.min(length, left));
      left -= Math.max(0, count);
      return count;
    }
  }

  /** Reads all but the body, which no route needs. A bad request throws a {@link Rejection}. */
  static HttpRequest read(Socket socket) throws IOException {
    try {
      HttpRequest request =
          new DefaultHttpRequestParser(NO_OTHER_LIMITS)
              .parse(
                  new SessionInputBufferImpl(BUFFER_BYTES),
                  new LimitedHead(socket.getInputStream()));
      if (request == null) {
        throw new EOFException();
      } else if (request.getRequestUri().length() > MAX_TARGET_BYTES) {
        throw tooLarge(414, "an address", MAX_TARGET_BYTES);
      } else if (DefaultContentLengthStrategy.INSTANCE.determineLength(request) > MAX_BODY_BYTES) {
        throw tooLarge(413, "a body, which no route reads,", MAX_BODY_BYTES);
      }
      return request;
    } catch (HttpException | IllegalArgumentException e) {
      // Its message may quote the token's header.
      throw new Rejection(400, "that is not a valid HTTP/1.1 request");
    }
  }

  static void write(Socket socket, HttpReply reply, Map<String, String> headers, boolean withBody)
      throws IOException {
    ClassicHttpResponse response = new BasicClassicHttpResponse(reply.status());
    FIXED_HEADERS.forEach(response::setHeader);
    headers.forEach(response::setHeader);
    response.setHeader("Content-Type", reply.type());
    response.setHeader("Content-Length", reply.body().length);
    socket.setTcpNoDelay(true);
    OutputStream out = socket.getOutputStream();
    SessionOutputBufferImpl buffer = new SessionOutputBufferImpl(BUFFER_BYTES);
    try {
      new DefaultHttpResponseWriter().write(response, buffer, out);
    } catch (HttpException e) {
      throw new IOException(e);
    }
    if (withBody) {
      buffer.write(reply.body(), out);
    }
    buffer.flush(out);
    socket.shutdownOutput();
  }

  /**
   * Skips the rest of the request. Closing with bytes unread would reset the connection, and the
   * client could miss its reply.
   */
  static void drain(Socket socket) throws IOException {
    socket.getInputStream().skipNBytes(MAX_DRAINED_BYTES);
  }

  private static Rejection tooLarge(int status, String what, int bytes) {
    return new Rejection(status, what + " may have at most " + (bytes >> 10) + " KiB");
  }
}
