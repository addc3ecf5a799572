package dev.orrery.persistence.internal.table;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import dev.orrery.SimulationException;
import dev.orrery.internal.base.Names;
import dev.orrery.persistence.internal.lock.WriterLock;
import java.io.CharConversionException;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A file of rows, which is locked while it is open. Its name decides its format. It uses no channel
 * to write, since an interrupt would close that. Each method throws {@link SimulationException}
 * with the file's name.
 */
public final class TableFile implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(TableFile.class);
  private static final int BATCH_CHARS = 1 << 15;

  private final Path path;
  private final List<String> columns;
  private final StringBuilder buffer = new StringBuilder();
  private TableFormat format;
  private boolean compressed;
  private @Nullable WriterLock lock;
  private @Nullable OutputStream out;

  /** Null for a pipe or a device. */
  private @Nullable RandomAccessFile file;

  /** Collects the names of a table's columns, no two of them equal. */
  public static final class Columns {
    private final Set<String> names = new LinkedHashSet<>();

    public Columns(String... builtIn) {
      names.addAll(List.of(builtIn));
    }

    /** Adds a user's name. If that is taken, the prefix goes before it, as in {@code field.id}. */
    public void add(String prefix, String name) {
      String unique = name;
      while (!names.add(unique)) {
        unique = prefix + "." + unique;
      }
    }

    public List<String> names() {
      return List.copyOf(names);
    }
  }

  private TableFile(Path path, List<String> columns) {
    this.path = path;
    this.columns = columns;
    format = TableFormat.of(path);
    compressed = TableFormat.isCompressed(path);
  }

  /** Throws {@link IllegalArgumentException} for the name of a format that cannot be written. */
  public static void checkName(Path path) {
    TableFormat.of(path);
  }

  /**
   * Opens and locks a file without changing what it holds. {@link #startAfresh} or {@link
   * #resumeAfter} follows.
   */
  public static TableFile open(Path path, List<String> columns) {
    TableFile table = new TableFile(path, columns);
    try {
      table.openAndLock();
      return table;
    } catch (IOException e) {
      table.close();
      throw table.failure(e);
    }
  }

  private void openAndLock() throws IOException {
    if (Files.exists(path) && !Files.isRegularFile(path)) {
      out = new FileOutputStream(path.toFile(), true);
      return;
    }
    Path folder = path.toAbsolutePath().getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    Path real =
        Files.exists(path)
            ? path.toRealPath()
            : Objects.requireNonNull(folder).toRealPath().resolve(path.getFileName());
    try {
      lock = WriterLock.takeIfSupported(real, "recording or sweep", this::openFile);
    } catch (WriterLock.Taken e) {
      throw new IOException(e.getMessage() + " is writing to it", e);
    }
  }

  private FileChannel openFile() throws IOException {
    file = new RandomAccessFile(path.toFile(), "rw");
    out = new FileOutputStream(file.getFD());
    return file.getChannel();
  }

  /** Replaces all that the file held. */
  public void startAfresh() {
    try {
      cutAt(0);
      buffer.append(format.header(columns));
      writeBuffer();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /**
   * Keeps the rows up to a tick, which is in the first column, and drops the later ones.
   *
   * @return the tick of the last row, or -1
   */
  public long resumeAfter(long tick) {
    try {
      KeptRows kept = file == null ? null : findKept(file, tick);
      if (kept == null || kept.bytes() == 0) {
        startAfresh();
        return -1;
      }
      if (cutAt(kept.bytes())) {
        LOG.info(
            "cut the rows after tick {} from {}, since the world goes on from there", tick, path);
      }
      buffer.append(kept.lineEnd());
      return kept.lastTick();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** The rows to keep, or null if the file has only a part of its header. */
  private @Nullable KeptRows findKept(RandomAccessFile from, long tick) throws IOException {
    byte[] csv = TableFormat.CSV.header(columns).getBytes(StandardCharsets.UTF_8);
    if ((compressed || format == TableFormat.TSV)
        && Arrays.equals(plainContent(from).readNBytes(csv.length), csv)) {
      LOG.warn("{} holds plain CSV, and goes on as that; rename it to end in .csv", path);
      format = TableFormat.CSV;
      compressed = false;
    }
    boolean hasOtherKeys = format == TableFormat.JSON_LINES && hasOtherKeys(content(from));
    InputStream content = content(from);
    byte[] header = format.header(columns).getBytes(StandardCharsets.UTF_8);
    byte[] found = content.readNBytes(header.length);
    if (hasOtherKeys || !Arrays.equals(found, 0, found.length, header, 0, found.length)) {
      throw new IOException(
          "it does not start with the columns %s, as Orrery writes them; move it away, or name another file"
              .formatted(Names.list(columns)));
    }
    return found.length < header.length
        ? null
        : KeptRows.find(content, header.length, format, tick);
  }

  private InputStream content(RandomAccessFile from) throws IOException {
    return compressed ? new GzipMembers(from) : plainContent(from);
  }

  /** The stream must stay open, since it shares the file's descriptor. */
  private static InputStream plainContent(RandomAccessFile from) throws IOException {
    from.seek(0);
    return new FileInputStream(from.getFD());
  }

  /** Whether the first row of JSON Lines is whole, and has other columns. */
  private boolean hasOtherKeys(InputStream content) throws IOException {
    JsonFactory json = JsonFactory.builder().disable(StreamReadFeature.AUTO_CLOSE_SOURCE).build();
    try (JsonParser row = json.createParser(content)) {
      List<String> keys = new ArrayList<>();
      boolean isObject = row.nextToken() == JsonToken.START_OBJECT;
      while (isObject && row.nextToken() == JsonToken.FIELD_NAME) {
        keys.add(row.currentName());
        row.nextToken();
        row.skipChildren();
      }
      return isObject && !keys.equals(columns);
    } catch (JacksonException | CharConversionException cutShortOrNoJson) {
      return false;
    }
  }

  /** Keeps that many bytes of the content, and says whether the file had more. */
  private boolean cutAt(long bytes) throws IOException {
    if (file == null) {
      return false;
    }
    long before = file.length();
    long length = compressed ? GzipMembers.endAfter(file, bytes) : bytes;
    file.setLength(length);
    file.seek(length);
    return length != before;
  }

  /** Adds a row, with a cell for each column. */
  public void add(List<? extends @Nullable Object> cells) {
    format.append(buffer, columns, cells);
    if (buffer.length() >= BATCH_CHARS) {
      writeBuffer();
    }
  }

  /** Lets readers see every row, unless the file is compressed: a few rows would not compress. */
  public void flush() {
    if (!compressed && !buffer.isEmpty()) {
      writeBuffer();
    }
  }

  private void writeBuffer() {
    byte[] rows = buffer.toString().getBytes(StandardCharsets.UTF_8);
    buffer.setLength(0);
    try {
      Objects.requireNonNull(out).write(compressed ? GzipMembers.compress(rows) : rows);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** Makes every row durable. */
  public void sync() {
    if (!buffer.isEmpty()) {
      writeBuffer();
    }
    try {
      if (file != null) {
        file.getFD().sync();
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** Closes and unlocks the file. Rows since the last sync may be dropped. */
  @Override
  public void close() {
    try {
      if (lock != null) {
        lock.close();
      } else if (out != null) {
        out.close();
      }
    } catch (IOException e) {
      throw failure(e);
    } finally {
      out = null;
    }
  }

  private SimulationException failure(Exception cause) {
    boolean hasOwnMessage = cause.getMessage() != null && !(cause instanceof FileSystemException);
    return new SimulationException(
        "cannot write to " + path + ": " + (hasOwnMessage ? cause.getMessage() : cause.toString()),
        cause);
  }
}
