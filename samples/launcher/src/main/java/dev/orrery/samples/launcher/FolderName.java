package dev.orrery.samples.launcher;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the name of a save folder. */
final class FolderName implements ITypeConverter<Path> {
  @Override
  public Path convert(String name) {
    // An unset shell variable must not come to mean the current folder.
    if (name.isBlank()) {
      throw new TypeConversionException("the folder's name is empty");
    }
    try {
      return Path.of(name);
    } catch (InvalidPathException e) {
      throw new TypeConversionException(
          "'%s' cannot name a folder (%s); beyond ASCII it takes a locale such as LC_ALL=C.UTF-8"
              .formatted(name, e.getReason()));
    }
  }
}
