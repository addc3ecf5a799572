package dev.orrery.persistence.internal.encode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Model;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.persistence.internal.decode.MessageReader;
import dev.orrery.persistence.internal.value.ShapeDictionary;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Messages between two builds that know different records. */
class ParcelTest {
  private static final Hello HELLO = new Hello("north");
  private static final ShapeDictionary OURS = MessageWriter.vocabularyOf(Hello.class);
  private static final ShapeDictionary THEIRS = MessageWriter.vocabularyOf(Later.class);

  private final MessageWriter writer = new MessageWriter(List.of(), 1000);
  private final MessageReader reader =
      new MessageReader((ModelDef) Model.builder().dimension("a", d -> {}).build(), List.of());

  record Hello(String from) {}

  record Later(Hello hello, long more) {}

  @Test
  void oneThatDescribesItselfIsReadByAnyBuild() {
    List<byte[]> spelledOut = writer.write(HELLO, ShapeDictionary.NONE);

    assertThat(reader.read(spelledOut, Hello.class, THEIRS)).isEqualTo(HELLO);
    assertThat(writer.write(HELLO, OURS).get(0)).hasSizeLessThan(spelledOut.get(0).length);
  }

  @Test
  void anyOtherIsReadByItsOwnBuildAndRefusedByTheRest() {
    List<byte[]> brief = writer.write(HELLO, OURS);

    assertThat(reader.read(brief, Hello.class, OURS)).isEqualTo(HELLO);
    assertThatThrownBy(() -> reader.read(brief, Hello.class, THEIRS))
        .hasMessageContaining("another build");
  }
}
