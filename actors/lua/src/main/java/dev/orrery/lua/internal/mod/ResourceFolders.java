package dev.orrery.lua.internal.mod;

import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;

/** Gives a folder of the class path as a path, even if it is inside a jar. */
public final class ResourceFolders {
  private ResourceFolders() {}

  /** A jar stays open until the path is collected, since a reload reads it again. */
  @SuppressWarnings("resource")
  public static Path find(Class<?> owner, String name) {
    URL url = owner.getResource(name);
    if (url == null) {
      throw new IllegalArgumentException(owner.getName() + " has no resource " + name);
    }
    try {
      return url.openConnection() instanceof JarURLConnection jar
          ? FileSystems.newFileSystem(Path.of(jar.getJarFileURL().toURI()))
              .getPath("/" + jar.getEntryName())
          : Path.of(url.toURI());
    } catch (IOException
        | URISyntaxException
        | FileSystemNotFoundException
        | ProviderNotFoundException e) {
      throw new IllegalArgumentException("cannot read the folder " + url + ": " + e, e);
    }
  }
}
