package dev.orrery.persistence.internal.encode;

import dev.orrery.persistence.internal.pack.FrameAllocator;
import dev.orrery.persistence.internal.value.ByteSink;
import java.util.Arrays;

/** Where the pages of tables and layers go. It keeps the encoders free of bytes and files. */
interface Pages {
  /** For a tree or a message, which is one value with all its pages inside. */
  Pages IN_LINE =
      (array, cells) -> {
        ByteSink sink = new ByteSink();
        write(array, cells, sink);
        return sink.toArray();
      };

  /** Stores the first cells of a frozen array, and gives the value that stands for them. */
  Object put(Object array, int cells);

  /** The pages of a save. */
  static Pages in(FrameAllocator frames) {
    return (array, cells) -> frames.page(array, cells, sink -> write(array, cells, sink));
  }

  private static void write(Object array, int cells, ByteSink sink) {
    if (array instanceof Object[] values) {
      Arrays.asList(values).subList(0, cells).forEach(ValueEncoder.writerTo(sink)::write);
    } else {
      sink.putCells(array, cells);
    }
  }
}
