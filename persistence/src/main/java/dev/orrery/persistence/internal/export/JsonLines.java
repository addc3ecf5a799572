package dev.orrery.persistence.internal.export;

import dev.orrery.persistence.internal.value.Struct;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one object to a line, with a stack of its own, so that a value may be of any depth. */
final class JsonLines {
  /**
   * A record with more values than this is spelled out once in a line. Otherwise a few dozen
   * records that each hold the last one twice would fill any disk.
   */
  private static final int MAX_REPEATED_VALUES = 1000;

  private final JsonText text;
  private final JsonForms forms;
  private final Deque<Open> open = new ArrayDeque<>();
  private IdentityHashMap<Struct, Long> large = new IdentityHashMap<>();
  private long values;
  private long objects;

  /** An array, or an object if it has names. */
  private static final class Open {
    final List<?> parts;
    @Nullable List<String> names;
    @Nullable Struct source;
    long number;
    long valuesBefore;
    int next;

    Open(List<?> parts) {
      this.parts = parts;
    }
  }

  JsonLines(JsonText text, JsonForms forms) {
    this.text = text;
    this.forms = forms;
  }

  void write(Members line) {
    objects = 0;
    start(line);
    while (!open.isEmpty()) {
      Open top = open.element();
      if (top.next == top.parts.size()) {
        close(open.pop());
      } else {
        startNextOf(top);
      }
    }
    text.endLine();
    if (!large.isEmpty()) {
      large = new IdentityHashMap<>();
    }
  }

  private void startNextOf(Open whole) {
    int index = whole.next++;
    if (index > 0) {
      text.put(',');
    }
    if (whole.names != null) {
      text.putString(whole.names.get(index));
      text.put(':');
    }
    start(whole.parts.get(index));
  }

  private void start(@Nullable Object value) {
    values++;
    Struct source = value instanceof Struct record ? record : null;
    Long earlier = source == null ? null : large.get(source);
    Object form = earlier == null ? forms.of(value) : Members.empty().with("@same", earlier);
    if (form instanceof Members members) {
      Open object = new Open(members.values());
      object.names = members.names();
      object.source = source;
      object.number = objects++;
      object.valuesBefore = values;
      open.push(object);
      text.put('{');
    } else if (form instanceof List<?> list) {
      open.push(new Open(list));
      text.put('[');
    } else if (form instanceof String string) {
      text.putString(string);
    } else {
      text.putLiteral(form);
    }
  }

  private void close(Open done) {
    text.put(done.names == null ? ']' : '}');
    if (done.source != null && values - done.valuesBefore > MAX_REPEATED_VALUES) {
      large.put(done.source, done.number);
    }
  }
}
