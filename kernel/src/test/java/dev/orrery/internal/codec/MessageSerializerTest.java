package dev.orrery.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Model;
import dev.orrery.internal.model.ModelDef;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Messages between two builds that know different records. */
class MessageSerializerTest {
  private static final Hello HELLO = new Hello("north");
  private static final ModelDef MODEL = (ModelDef) Model.builder().dimension("a", d -> {}).build();

  private final MessageSerializer ours = new MessageSerializer(MODEL, Hello.class, List.of(), 1000);
  private final MessageSerializer theirs =
      new MessageSerializer(MODEL, Later.class, List.of(), 1000);

  record Hello(String from) {}

  record Later(Hello hello, long more) {}

  @Test
  void oneThatDescribesItselfIsReadByAnyBuild() {
    List<byte[]> spelledOut = ours.write(HELLO, true);

    assertThat(theirs.read(spelledOut, Hello.class)).isEqualTo(HELLO);
    assertThat(ours.write(HELLO, false).get(0)).hasSizeLessThan(spelledOut.get(0).length);
  }

  @Test
  void anyOtherIsReadByItsOwnBuildAndRefusedByTheRest() {
    List<byte[]> brief = ours.write(HELLO, false);

    assertThat(ours.read(brief, Hello.class)).isEqualTo(HELLO);
    assertThatThrownBy(() -> theirs.read(brief, Hello.class)).hasMessageContaining("another build");
  }
}
