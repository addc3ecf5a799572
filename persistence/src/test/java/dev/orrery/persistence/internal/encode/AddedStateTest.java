package dev.orrery.persistence.internal.encode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Model;
import dev.orrery.internal.entity.Contents;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.persistence.internal.decode.MessageReader;
import dev.orrery.persistence.internal.decode.MismatchException;
import dev.orrery.persistence.internal.value.ShapeDictionary;
import dev.orrery.persistence.internal.value.Struct;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** State from a later version of Orrery, which has a part that this one lacks. */
class AddedStateTest {
  private static final ModelDef MODEL = (ModelDef) Model.builder().dimension("a", d -> {}).build();

  static final class Later {
    record Message(Struct shared) {}

    private Later() {}
  }

  record Message(SharedStore shared) {}

  @Test
  void anUnknownPartIsRefusedAndNotLost() {
    assertThat(read(out -> {}).shared().model()).isSameAs(MODEL);

    assertThatThrownBy(() -> read(out -> out.value("weather", "rain")))
        .isInstanceOf(MismatchException.class)
        .hasMessageContaining("weather")
        .hasMessageContaining("only a later version of Orrery can read");
  }

  private static Message read(Consumer<Contents.Writer> added) {
    Consumer<Contents.Writer> known = new SharedStore(MODEL)::writeTo;
    Struct shared =
        new RecordWriter(new TableEncoder(Pages.IN_LINE), false)
            .finish("Shared", known.andThen(added));
    List<byte[]> bytes =
        new MessageWriter(List.of(), 1000).write(new Later.Message(shared), ShapeDictionary.NONE);
    return new MessageReader(MODEL, List.of()).read(bytes, Message.class, ShapeDictionary.NONE);
  }
}
