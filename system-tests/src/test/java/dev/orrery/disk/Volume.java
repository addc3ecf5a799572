package dev.orrery.disk;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/**
 * Files and folders, each as a program sees it and as it is known to be on the platter.
 *
 * <p>A file's content is durable once the file is synced, and its name once its folder is. A copy
 * is cheap.
 */
public final class Volume {
  private static final int NONE = 0;
  private static final int ROOT = 1;

  private static final Pattern WHEN_SAVED = Pattern.compile("\"(checksum|time)\" : \"[-\\w:.]+\"");

  /** Never changed in place, so copies share it. */
  private List<Node> nodes = List.of(new Content(new byte[0], 0), new Listing(Map.of(), List.of()));

  private sealed interface Node {}

  /** The store only ever adds to a file, so what is durable is a prefix. */
  private record Content(byte[] bytes, int synced) implements Node {}

  /** Each change is atomic, and gives names their new nodes. */
  private record Listing(
      Map<String, Integer> synced, List<Map<String, Integer>> changes, Map<String, Integer> names)
      implements Node {
    Listing(Map<String, Integer> synced, List<Map<String, Integer>> changes) {
      this(synced, changes, apply(synced, changes.stream()));
    }

    static Map<String, Integer> apply(
        Map<String, Integer> synced, Stream<Map<String, Integer>> changes) {
      Map<String, Integer> names = new TreeMap<>(synced);
      changes.forEach(names::putAll);
      names.values().removeIf(node -> node == NONE);
      return names;
    }
  }

  /** What the next process finds after this one is killed. What was not synced still is not. */
  Volume copy() {
    Volume copy = new Volume();
    copy.nodes = nodes;
    return copy;
  }

  boolean isSameAs(Volume other) {
    return nodes == other.nodes;
  }

  /** After a power cut that loses all that was not synced. */
  public Volume lost() {
    return after(change -> false, file -> Arrays.copyOf(file.bytes, file.synced));
  }

  /** After a power cut that leaves any of the changes to folders, and shreds of those to files. */
  public Volume torn(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    return after(change -> random.nextBoolean(), file -> tear(file, random));
  }

  boolean has(Path path) {
    return lookUp(path) != NONE;
  }

  int find(Path path) throws NoSuchFileException {
    int node = lookUp(path);
    if (node == NONE) {
      throw new NoSuchFileException(path.toString());
    }
    return node;
  }

  boolean isFolder(int node) {
    return nodes.get(node) instanceof Listing;
  }

  Set<String> list(Path folder) throws NoSuchFileException {
    return ((Listing) nodes.get(find(folder))).names().keySet();
  }

  int create(Path path, boolean folder) throws IOException {
    if (has(path)) {
      throw new FileAlreadyExistsException(path.toString());
    }
    int node = nodes.size();
    change(path.getParent(), Map.of(nameOf(path), node));
    put(node, folder ? new Listing(Map.of(), List.of()) : new Content(new byte[0], 0));
    return node;
  }

  void delete(Path path) throws IOException {
    if (nodes.get(find(path)) instanceof Listing folder && !folder.names().isEmpty()) {
      throw new DirectoryNotEmptyException(path.toString());
    }
    change(path.getParent(), Map.of(nameOf(path), NONE));
  }

  /** Between two folders, a power cut may leave both names or neither. */
  void rename(Path from, Path to) throws NoSuchFileException {
    int node = find(from);
    if (find(from.getParent()) == find(to.getParent())) {
      change(from.getParent(), Map.of(nameOf(from), NONE, nameOf(to), node));
    } else {
      change(to.getParent(), Map.of(nameOf(to), node));
      change(from.getParent(), Map.of(nameOf(from), NONE));
    }
  }

  void link(Path link, Path existing) throws IOException {
    int node = find(existing);
    if (has(link)) {
      throw new FileAlreadyExistsException(link.toString());
    }
    change(link.getParent(), Map.of(nameOf(link), node));
  }

  byte[] read(int node) {
    return ((Content) nodes.get(node)).bytes;
  }

  void write(int node, int offset, ByteBuffer from, int count) {
    Content file = (Content) nodes.get(node);
    if (offset != file.bytes.length) {
      throw new AssertionError("a file is overwritten, which a power cut would ruin");
    }
    byte[] bytes = Arrays.copyOf(file.bytes, offset + count);
    from.get(bytes, offset, count);
    put(node, new Content(bytes, file.synced));
  }

  void sync(int node) {
    put(
        node,
        nodes.get(node) instanceof Listing folder
            ? new Listing(folder.names(), List.of())
            : new Content(read(node), read(node).length));
  }

  /** As Linux does when a sync fails: the data is gone, and a second sync would report success. */
  void dropUnsynced(int node) {
    if (nodes.get(node) instanceof Content file) {
      byte[] bytes = file.bytes.clone();
      Arrays.fill(bytes, file.synced, bytes.length, (byte) 0);
      put(node, new Content(bytes, bytes.length));
    }
  }

  /** Equal for volumes that look the same, but for the times in their manifests. */
  String fingerprint() {
    return describe(ROOT);
  }

  private String describe(int node) {
    if (nodes.get(node) instanceof Listing folder) {
      return folder.names().entrySet().stream()
          .map(name -> name.getKey() + describe(name.getValue()))
          .collect(Collectors.joining(" ", "[", "]"));
    }
    byte[] bytes = read(node);
    if (bytes.length > 0 && bytes[0] == '{') {
      bytes =
          WHEN_SAVED
              .matcher(new String(bytes, StandardCharsets.ISO_8859_1))
              .replaceAll("")
              .getBytes(StandardCharsets.ISO_8859_1);
    }
    CRC32 crc = new CRC32();
    crc.update(bytes);
    return ":" + bytes.length + ":" + Long.toHexString(crc.getValue());
  }

  private Volume after(
      Predicate<Map<String, Integer>> survives, Function<Content, byte[]> remains) {
    Volume after = new Volume();
    after.nodes = new ArrayList<>(nodes);
    after.nodes.replaceAll(
        node -> {
          if (node instanceof Content file) {
            byte[] bytes = file.synced == file.bytes.length ? file.bytes : remains.apply(file);
            return new Content(bytes, bytes.length);
          }
          Listing folder = (Listing) node;
          return new Listing(
              Listing.apply(folder.synced, folder.changes.stream().filter(survives)), List.of());
        });
    return after;
  }

  private static byte[] tear(Content file, SplittableRandom random) {
    byte[] bytes = file.bytes.clone();
    int from = random.nextInt(file.synced, bytes.length);
    int to = random.nextInt(from, bytes.length) + 1;
    switch (random.nextInt(4)) {
      case 0 -> bytes = Arrays.copyOf(bytes, from);
      case 1 -> Arrays.fill(bytes, from, to, (byte) 0);
      case 2 -> {
        byte[] garbage = new byte[to - from];
        random.nextBytes(garbage);
        System.arraycopy(garbage, 0, bytes, from, garbage.length);
      }
      default -> {}
    }
    return bytes;
  }

  private void put(int number, Node node) {
    nodes = new ArrayList<>(nodes);
    if (number == nodes.size()) {
      nodes.add(node);
    } else {
      nodes.set(number, node);
    }
  }

  private int lookUp(Path path) {
    int node = ROOT;
    for (Path name : Path.of(path.toString())) {
      node =
          nodes.get(node) instanceof Listing folder
              ? folder.names().getOrDefault(name.toString(), NONE)
              : NONE;
    }
    return node;
  }

  private void change(Path folder, Map<String, Integer> change) throws NoSuchFileException {
    int node = find(folder);
    Listing old = (Listing) nodes.get(node);
    put(
        node,
        new Listing(old.synced, Stream.concat(old.changes.stream(), Stream.of(change)).toList()));
  }

  private static String nameOf(Path path) {
    return path.getFileName().toString();
  }
}
