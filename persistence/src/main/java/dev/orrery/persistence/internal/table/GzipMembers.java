package dev.orrery.persistence.internal.table;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.GZIPOutputStream;
import java.util.zip.Inflater;

/**
 * The content of a gzip file that is a series of small members (RFC 1952). Such a file is whole
 * after each write, and can be cut short without being written again.
 *
 * <p>The content ends where a crash has left half a member, or zeros. Other damage is an error, so
 * that the rows behind it are not cut off.
 */
final class GzipMembers extends InputStream {
  private static final int MAX_CONTENT_BYTES = 1 << 16;

  /** With room for what deflate adds to content that does not compress. */
  private static final int MAX_MEMBER_BYTES = MAX_CONTENT_BYTES + 1024;

  /** The magic number, the method, and the flags of a header with no optional fields. */
  private static final int HEADER_START = 0x00088b1f;

  private static final int HEADER_BYTES = 10;
  private static final int TRAILER_BYTES = 8;

  /** More zeros than a header and a trailer have in a row. */
  private static final String ZEROS = "\0".repeat(16);

  private final RandomAccessFile file;

  /** What is left to read of the member that lies from {@code start} to {@code end}. */
  private ByteBuffer content = ByteBuffer.allocate(0);

  private long start;
  private long end;

  GzipMembers(RandomAccessFile file) {
    this.file = file;
  }

  /** Compresses content into at least one member, since a file with none is not gzip. */
  static byte[] compress(byte[] content) throws IOException {
    ByteArrayOutputStream members = new ByteArrayOutputStream();
    for (int from = 0; from == 0 || from < content.length; from += MAX_CONTENT_BYTES) {
      try (OutputStream member = new GZIPOutputStream(members)) {
        member.write(content, from, Math.min(MAX_CONTENT_BYTES, content.length - from));
      }
    }
    return members.toByteArray();
  }

  /** Keeps that many bytes of a file's content, and gives the length to cut the file to. */
  static long endAfter(RandomAccessFile file, long bytes) throws IOException {
    GzipMembers members = new GzipMembers(file);
    members.skipNBytes(bytes);
    if (!members.content.hasRemaining()) {
      return members.end;
    }
    byte[] last = compress(Arrays.copyOf(members.content.array(), members.content.position()));
    file.seek(members.start);
    // The zeros end the content, should the process die before the cut.
    file.write(Arrays.copyOf(last, last.length + ZEROS.length()));
    file.getFD().sync();
    return members.start + last.length;
  }

  @Override
  public int read() throws IOException {
    return hasMore() ? Byte.toUnsignedInt(content.get()) : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (length > 0 && !hasMore()) {
      return -1;
    }
    int count = Math.min(length, content.remaining());
    content.get(into, offset, count);
    return count;
  }

  private boolean hasMore() throws IOException {
    while (!content.hasRemaining()) {
      byte[] ahead = new byte[(int) Math.min(MAX_MEMBER_BYTES, file.length() - end)];
      file.seek(end);
      file.readFully(ahead);
      try {
        if (!takeMember(ByteBuffer.wrap(ahead).order(ByteOrder.LITTLE_ENDIAN))) {
          return false;
        }
      } catch (DataFormatException e) {
        if (end > 0 && hasHole(ahead)) {
          return false;
        }
        throw new IOException(
            "from byte %s on it is damaged, or not gzip as Orrery writes it; move it away, or name another file"
                .formatted(end),
            e);
      }
    }
    return true;
  }

  /** Whether there is a run of zeros, or the file ends in zeros where a member's length belongs. */
  private static boolean hasHole(byte[] ahead) {
    String bytes = new String(ahead, StandardCharsets.ISO_8859_1);
    return bytes.contains(ZEROS) || (ahead.length < MAX_MEMBER_BYTES && bytes.endsWith("\0\0\0\0"));
  }

  /** Inflates the next member, or says false if the file ends before the member does. */
  private boolean takeMember(ByteBuffer ahead) throws DataFormatException {
    if (ahead.remaining() < HEADER_BYTES) {
      return false;
    } else if (ahead.getInt() != HEADER_START) {
      throw new DataFormatException("another header");
    }
    ByteBuffer inflated = ByteBuffer.allocate(MAX_CONTENT_BYTES + 1);
    Inflater inflater = new Inflater(true);
    try {
      inflater.setInput(ahead.position(HEADER_BYTES));
      inflater.inflate(inflated);
    } finally {
      inflater.end();
    }
    boolean isCutShort = ahead.remaining() < TRAILER_BYTES;
    if (!inflated.hasRemaining() || (isCutShort && ahead.limit() == MAX_MEMBER_BYTES)) {
      throw new DataFormatException("too long a member");
    } else if (isCutShort) {
      return false;
    }
    CRC32 checksum = new CRC32();
    checksum.update(inflated.flip());
    if (ahead.getInt() != (int) checksum.getValue() || ahead.getInt() != inflated.limit()) {
      throw new DataFormatException("a wrong checksum or length");
    }
    content = inflated.rewind();
    start = end;
    end += ahead.position();
    return true;
  }
}
