package dev.orrery.persistence.internal.encode;

import dev.orrery.persistence.internal.value.ByteSink;
import java.util.function.Consumer;

/** Where the pages of tables go. */
interface Pages {
  /** For a tree, which is one value with all its pages inside. */
  Pages IN_LINE =
      (array, cells, content) -> {
        ByteSink sink = new ByteSink();
        content.accept(sink);
        return sink.toArray();
      };

  /** See {@link Shelf#page}. */
  Object put(Object array, int cells, Consumer<ByteSink> content);
}
