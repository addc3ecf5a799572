package dev.orrery.persistence.internal.lock;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A file beside a locked one, which names the process that has the lock.
 *
 * <p>It proves nothing by being there, so a crash may leave it and a backup may copy it. It counts
 * only while the process that it names has this very file open, which neither a dead process nor a
 * later one with the same id has.
 */
final class OwnerFile {
  private static final Logger LOG = LoggerFactory.getLogger(OwnerFile.class);

  /** The process, how it locks, and the identity of the locked file, which no copy has. */
  private static final Pattern FORM = Pattern.compile("(\\d{1,18}) (shared|exclusive) (.+)\n");

  private static final int MAX_BYTES = 256;

  private final Path path;
  private @Nullable OutputStream held;
  private String identity = "";

  /** What an owner file says. */
  record Claim(Path path, long pid) {
    /**
     * Whether the process has the owner file open. False also if the process cannot be looked into,
     * which takes Linux and the same user.
     */
    boolean isSeenToHold() {
      String identity = identityOf(path);
      try (Stream<Path> descriptors = Files.list(Path.of("/proc", Long.toString(pid), "fd"))) {
        return !identity.isEmpty()
            && descriptors.map(OwnerFile::identityOf).anyMatch(identity::equals);
      } catch (IOException | UncheckedIOException endedOrHidden) {
        return false;
      }
    }
  }

  private OwnerFile(Path path) {
    this.path = path;
  }

  /** The claim on a file that rules out such a lock while it holds, if there is one. */
  static @Nullable Claim conflictingClaim(Path locked, boolean shared) {
    Path path = beside(locked);
    try (InputStream in = new FileInputStream(path.toFile())) {
      Matcher claim = FORM.matcher(new String(in.readNBytes(MAX_BYTES), StandardCharsets.UTF_8));
      return claim.matches()
              && claim.group(3).equals(identityOf(locked))
              && !(shared && claim.group(2).equals("shared"))
          ? new Claim(path, Long.parseLong(claim.group(1)))
          : null;
    } catch (IOException none) {
      return null;
    }
  }

  /** Names this process, which has the lock. A full disk must not keep a world from opening. */
  static OwnerFile write(Path locked, boolean shared) {
    OwnerFile owner = new OwnerFile(beside(locked));
    String claim =
        String.join(
            " ",
            Long.toString(ProcessHandle.current().pid()),
            shared ? "shared" : "exclusive",
            identityOf(locked) + "\n");
    try {
      // A new file, since an earlier holder of a shared lock may have the old one open.
      Files.deleteIfExists(owner.path);
      owner.held = new FileOutputStream(owner.path.toFile());
      owner.identity = identityOf(owner.path);
      owner.held.write(claim.getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      LOG.warn("{} cannot be written, so only the lock itself keeps others out", owner.path, e);
    }
    return owner;
  }

  /** Deletes the owner file, unless a later holder of a shared lock has put its own there. */
  void remove() {
    try {
      if (held != null) {
        boolean isOwn = identityOf(path).equals(identity);
        held.close();
        if (isOwn) {
          Files.deleteIfExists(path);
        }
      }
    } catch (IOException e) {
      LOG.warn("{} could not be deleted; it keeps nobody out", path, e);
    }
  }

  private static Path beside(Path locked) {
    return locked.resolveSibling(locked.getFileName() + ".owner");
  }

  /** The device and inode, or nothing if the file is not there. It opens no descriptor. */
  private static String identityOf(Path file) {
    try {
      return String.valueOf(Files.readAttributes(file, BasicFileAttributes.class).fileKey());
    } catch (IOException gone) {
      return "";
    }
  }
}
