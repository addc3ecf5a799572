package dev.orrery.disk;

import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.FileTime;
import java.nio.file.spi.FileSystemProvider;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns what a folder store asks of {@code java.nio} into calls to a {@link Disk}. */
final class DiskProvider extends FileSystemProvider {
  private final Disk disk;

  DiskProvider(Disk disk) {
    this.disk = disk;
  }

  private record Attributes(
      boolean isDirectory,
      long size,
      FileTime lastModifiedTime,
      FileTime lastAccessTime,
      FileTime creationTime,
      boolean isRegularFile,
      boolean isSymbolicLink,
      boolean isOther,
      Object fileKey)
      implements BasicFileAttributes {}

  @Override
  public FileChannel newFileChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    int node =
        disk.call(
            "open",
            path,
            volume -> {
              boolean creates =
                  options.contains(StandardOpenOption.CREATE_NEW)
                      || (options.contains(StandardOpenOption.CREATE) && !volume.has(path));
              return creates ? volume.create(path, false) : volume.find(path);
            });
    return new DiskChannel(disk, path, node);
  }

  @Override
  public SeekableByteChannel newByteChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    return newFileChannel(path, options, attributes);
  }

  @Override
  public DirectoryStream<Path> newDirectoryStream(
      Path folder, DirectoryStream.Filter<? super Path> filter) throws IOException {
    List<Path> entries =
        disk.call("list", folder, volume -> volume.list(folder)).stream()
            .map(folder::resolve)
            .toList();
    return new DirectoryStream<>() {
      @Override
      public Iterator<Path> iterator() {
        return entries.iterator();
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public void createDirectory(Path folder, FileAttribute<?>... attributes) throws IOException {
    disk.call("mkdir", folder, volume -> volume.create(folder, true));
  }

  @Override
  public void delete(Path path) throws IOException {
    disk.run("delete", path, volume -> volume.delete(path));
  }

  @Override
  public void move(Path from, Path to, CopyOption... options) throws IOException {
    disk.run("move", from, volume -> volume.rename(from, to));
  }

  @Override
  public void createLink(Path link, Path existing) throws IOException {
    disk.run("link", link, volume -> volume.link(link, existing));
  }

  @Override
  public void checkAccess(Path path, AccessMode... modes) throws IOException {
    disk.call("access", path, volume -> volume.find(path));
  }

  @Override
  public <A extends BasicFileAttributes> A readAttributes(
      Path path, Class<A> type, LinkOption... options) throws IOException {
    return disk.call(
        "attributes",
        path,
        volume -> {
          int node = volume.find(path);
          boolean folder = volume.isFolder(node);
          FileTime never = FileTime.fromMillis(0);
          return type.cast(
              new Attributes(
                  folder,
                  folder ? 0 : volume.read(node).length,
                  never,
                  never,
                  never,
                  !folder,
                  false,
                  false,
                  node));
        });
  }

  @Override
  public String getScheme() {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileSystem newFileSystem(URI uri, Map<String, ?> environment) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileSystem getFileSystem(URI uri) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Path getPath(URI uri) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void copy(Path from, Path to, CopyOption... options) {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean isSameFile(Path one, Path other) {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean isHidden(Path path) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileStore getFileStore(Path path) {
    throw new UnsupportedOperationException();
  }

  @Override
  public <V extends FileAttributeView> V getFileAttributeView(
      Path path, Class<V> type, LinkOption... options) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Map<String, Object> readAttributes(Path path, String attributes, LinkOption... options) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void setAttribute(Path path, String attribute, Object value, LinkOption... options) {
    throw new UnsupportedOperationException();
  }
}
