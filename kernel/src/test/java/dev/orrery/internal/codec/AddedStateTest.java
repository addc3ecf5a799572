package dev.orrery.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Model;
import dev.orrery.internal.codec.SaveDecoder.MismatchException;
import dev.orrery.internal.format.Struct;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.state.StateWriter;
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

  private static Message read(Consumer<StateWriter> added) {
    Consumer<StateWriter> known = new SharedStore(MODEL)::writeTo;
    Struct shared =
        new StateEncoder(PageWriter::inLine, false).record("Shared", known.andThen(added));
    MessageSerializer serializer = new MessageSerializer(MODEL, Message.class, List.of(), 1000);
    return serializer.read(serializer.write(new Later.Message(shared), true), Message.class);
  }
}
