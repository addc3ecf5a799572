package dev.orrery.internal.format;

import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shapes that a writer and its reader both know, so that they need not be spelled out. */
public final class ShapeDictionary {
  /** The empty dictionary. Files use it, since they must describe themselves. */
  public static final ShapeDictionary NONE = new ShapeDictionary(List.of());

  /** A hash of the shapes that is equal on every JVM, or 0 if there are none. */
  private final int fingerprint;

  final List<Struct.Shape> shapes;
  private final IdentityHashMap<Struct.Shape, Integer> numbers = new IdentityHashMap<>();

  public ShapeDictionary(List<Struct.Shape> shapes) {
    this.shapes = List.copyOf(shapes);
    for (int number = 0; number < shapes.size(); number++) {
      numbers.put(shapes.get(number), number);
    }
    fingerprint =
        shapes.isEmpty()
            ? 0
            : shapes.stream().map(shape -> List.of(shape.name(), shape.parts())).toList().hashCode()
                | 1;
  }

  /** Writes the fingerprint, by which a reader knows that the values need this dictionary. */
  public void announce(ByteSink out) {
    out.putInt(fingerprint);
  }

  /** Reads a fingerprint, and returns this dictionary or {@link #NONE}. Any other throws. */
  public ShapeDictionary announcedIn(ByteSource in) {
    int announced = (int) in.getFixed(Integer.BYTES);
    if (announced != 0 && announced != fingerprint) {
      throw new MalformedException("is from another build of Orrery");
    }
    return announced == 0 ? NONE : this;
  }

  @Nullable Integer numberOf(Struct.Shape shape) {
    return numbers.get(shape);
  }

  @Override
  public String toString() {
    return Integer.toHexString(fingerprint);
  }
}
