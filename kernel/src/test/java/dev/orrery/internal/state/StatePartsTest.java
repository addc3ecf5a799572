package dev.orrery.internal.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.page.CopyMode;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;

/** The rule that lets a later version add a sort of state: it counts only while it is in use. */
class StatePartsTest {
  private static final ChecksumContext CONTEXT =
      new ChecksumContext((sort, name) -> true, Object::hashCode, () -> {});

  private final StateParts before =
      StateParts.original(List.of(new TablePart("teams", long.class)));
  private final StateParts after =
      before
          .map(part -> part.share(CopyMode.FREEZE).share(CopyMode.THAW))
          .plus(new TablePart("tags", long.class));

  @Test
  void anAddedPartIsHashedChecksummedAndWrittenJustWhileItIsNotEmpty() {
    LongSupplier checksum = after.checksum(CONTEXT);
    long checksumBefore = before.checksum(CONTEXT).getAsLong();
    KeyedRows tags = after.get("tags", TablePart.class).entries();

    tags.put("dark", 0L, null);
    assertThat(hashOf(after)).isNotEqualTo(hashOf(before));
    assertThat(checksum.getAsLong()).isNotEqualTo(checksumBefore);
    assertThat(membersOf(after)).containsExactly("teams", "tags");

    tags.put("dark", null, null);
    assertThat(hashOf(after)).isEqualTo(hashOf(before));
    assertThat(checksum.getAsLong()).isEqualTo(checksumBefore);
    assertThat(membersOf(after)).containsExactly("teams");
  }

  private static long hashOf(StateParts parts) {
    Hasher hasher = new Hasher();
    parts.addTo(hasher);
    return hasher.value();
  }

  private static List<String> membersOf(StateParts parts) {
    List<String> members = new ArrayList<>();
    parts.writeTo(
        (StateWriter)
            Proxy.newProxyInstance(
                StateWriter.class.getClassLoader(),
                new Class<?>[] {StateWriter.class},
                (writer, method, arguments) -> members.add((String) arguments[0])));
    return members;
  }
}
