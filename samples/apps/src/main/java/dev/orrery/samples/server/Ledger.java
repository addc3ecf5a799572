package dev.orrery.samples.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orrery.Stepper;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Stands in for a payment service: a file with a line {@code KEY PLAYER ORDER ITEM:COUNT AMOUNT}
 * for each bill. The key and the charge are one synced write, so each bill is charged exactly once.
 */
public final class Ledger implements Closeable {
  private static final Pattern ENTRY = Pattern.compile("([0-9a-f-]{36})( \\S+){4}");
  private static final Pattern START_OF_ENTRY =
      Pattern.compile("(?s)([0-9a-f-]{0,36}|[0-9a-f-]{36} .*)\0*");
  private static final int MAX_LINE_BYTES = 1024;

  /** Not a channel, which an interrupt would close for good. */
  private final RandomAccessFile file;

  private final Consumer<String> log;
  private final Set<String> keys = new HashSet<>();

  /** Where the last whole line ends. What follows was never acknowledged. */
  private long end;

  /** Opens or creates the file, and locks it. */
  public Ledger(Path path, Consumer<String> log) throws IOException {
    this.log = log;
    file = new RandomAccessFile(path.toFile(), "rw");
    try {
      lock(path);
      read(path);
      file.getFD().sync(); // A killed process may have left a line unsynced.
      syncFolderOf(path);
    } catch (IOException e) {
      file.close();
      throw e;
    }
  }

  /** Charges the shop's bills, until the simulation closes. */
  public void consumeFrom(Stepper simulation) {
    simulation.consume(Shop.OUTBOX, Shop.Bill.class, this::charge);
  }

  /** A player's name is one word with no control characters, so it cannot forge a line. */
  synchronized void charge(String key, Shop.Bill bill) throws IOException {
    if (keys.contains(key)) {
      log.accept("Bill " + key + " came again, and is not charged twice.");
      return;
    }
    String line =
        "%s %s %s %s %s\n"
            .formatted(
                key, bill.player(), bill.order(), bill.goods(), bill.amount().toPlainString());
    file.setLength(end);
    file.seek(end);
    file.write(line.getBytes(UTF_8));
    file.getFD().sync();
    end = file.getFilePointer();
    keys.add(key);
  }

  @Override
  public synchronized void close() throws IOException {
    file.close();
  }

  private void lock(Path path) throws IOException {
    try {
      if (file.getChannel().tryLock() == null) {
        throw new IOException(path + " is in use by another server");
      }
    } catch (OverlappingFileLockException e) {
      throw new IOException(path + " is open already", e);
    }
  }

  private void read(Path path) throws IOException {
    // Left open: it shares the file's descriptor, and closing any would release the lock.
    InputStream in = new BufferedInputStream(new FileInputStream(file.getFD()));
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int next = in.read(); next >= 0 && line.size() <= MAX_LINE_BYTES; next = in.read()) {
      if (next != '\n') {
        line.write(next);
        continue;
      }
      Matcher entry = ENTRY.matcher(line.toString(UTF_8));
      if (!entry.matches()) {
        throw damaged(path);
      }
      keys.add(entry.group(1));
      end += line.size() + 1;
      line.reset();
    }
    if (line.size() > MAX_LINE_BYTES || !START_OF_ENTRY.matcher(line.toString(UTF_8)).matches()) {
      throw damaged(path);
    }
  }

  private IOException damaged(Path path) {
    return new IOException("%s is no ledger, or is damaged at byte %s".formatted(path, end));
  }

  private static void syncFolderOf(Path path) throws IOException {
    if (!System.getProperty("os.name").startsWith("Windows")) { // It cannot open a folder.
      try (FileChannel folder = FileChannel.open(path.toAbsolutePath().resolveSibling("."))) {
        folder.force(true);
      }
    }
  }
}
