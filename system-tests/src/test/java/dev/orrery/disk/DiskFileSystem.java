package dev.orrery.disk;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.Set;
import java.util.stream.Stream;

/** The paths of a {@link Disk}. They borrow their syntax from the default file system. */
final class DiskFileSystem extends FileSystem {
  private final DiskProvider provider;

  DiskFileSystem(Disk disk) {
    provider = new DiskProvider(disk);
  }

  private record DiskPath(DiskFileSystem system, Path plain) implements InvocationHandler {
    @Override
    public Object invoke(Object path, Method method, Object[] arguments)
        throws ReflectiveOperationException {
      return switch (method.getName()) {
        case "getFileSystem" -> system;
        case "toAbsolutePath", "toRealPath" -> path;
        case "equals" ->
            arguments[0] instanceof Path other
                && Proxy.isProxyClass(other.getClass())
                && equals(Proxy.getInvocationHandler(other));
        default -> {
          Object result =
              method.invoke(
                  plain,
                  arguments == null ? null : Stream.of(arguments).map(DiskPath::unwrap).toArray());
          yield result instanceof Path other ? system.wrap(other) : result;
        }
      };
    }

    private static Object unwrap(Object argument) {
      return argument instanceof Path ? Path.of(argument.toString()) : argument;
    }
  }

  private Path wrap(Path plain) {
    return (Path)
        Proxy.newProxyInstance(
            getClass().getClassLoader(), new Class<?>[] {Path.class}, new DiskPath(this, plain));
  }

  @Override
  public Path getPath(String first, String... more) {
    return wrap(Path.of(first, more));
  }

  @Override
  public FileSystemProvider provider() {
    return provider;
  }

  @Override
  public void close() {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean isOpen() {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean isReadOnly() {
    throw new UnsupportedOperationException();
  }

  @Override
  public String getSeparator() {
    throw new UnsupportedOperationException();
  }

  @Override
  public Iterable<Path> getRootDirectories() {
    throw new UnsupportedOperationException();
  }

  @Override
  public Iterable<FileStore> getFileStores() {
    throw new UnsupportedOperationException();
  }

  @Override
  public Set<String> supportedFileAttributeViews() {
    throw new UnsupportedOperationException();
  }

  @Override
  public PathMatcher getPathMatcher(String pattern) {
    throw new UnsupportedOperationException();
  }

  @Override
  public UserPrincipalLookupService getUserPrincipalLookupService() {
    throw new UnsupportedOperationException();
  }

  @Override
  public WatchService newWatchService() {
    throw new UnsupportedOperationException();
  }
}
