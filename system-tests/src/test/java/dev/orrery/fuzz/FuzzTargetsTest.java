package dev.orrery.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.internal.codec.SaveEncoder.Section;
import dev.orrery.internal.codec.ValueEncoder;
import dev.orrery.internal.format.ByteSink;
import dev.orrery.internal.format.ByteSource;
import dev.orrery.internal.format.Struct;
import dev.orrery.internal.format.ValueReader;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A blind and brief run of what {@code system-tests/fuzz} does at length. */
class FuzzTargetsTest {
  private static final int MUTANTS = Integer.getInteger("fuzz.mutants", 300);

  @ParameterizedTest
  @ValueSource(strings = {"saves", "journal", "lua", "cluster"})
  void everyExampleIsReadAndEveryMutantGivesAValueOrAClearError(String name) {
    Target target = Fuzzer.TARGETS.get(name).get();
    List<byte[]> examples = target.examples();
    assertThat(examples).allMatch(target::accepts);

    SplittableRandom random = new SplittableRandom(1);
    int refused = 0;
    for (int mutant = 0; mutant < MUTANTS; mutant++) {
      byte[] input = examples.get(mutant % examples.size()).clone();
      input[random.nextInt(1, input.length)] ^= (byte) (1 << random.nextInt(Byte.SIZE));
      refused += target.accepts(input) ? 0 : 1;
    }

    assertThat(refused).isStrictlyBetween(0, MUTANTS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"id", "link"})
  void variablesThatClaimToBeAnEntityAreRefused(String column) {
    Target target = new SaveTarget();
    int sort = 1 + Section.SHARED.ordinal();
    Struct shared =
        (Struct)
            new ValueReader(ByteSource.of(Target.contentOf(target.examples().get(sort)))).read();
    Struct edited =
        shared.struct("contents").struct("variables").structs("columns").stream()
            .filter(each -> each.text("name").equals(column))
            .findFirst()
            .orElseThrow();
    byte[] page = (byte[]) edited.get("pages", List.class).get(0);

    for (byte value : new byte[] {0, 1}) {
      page[0] = value;
      ByteSink sink = new ByteSink();
      ValueEncoder.writerTo(sink).write(shared);
      assertThat(target.accepts(Target.input(sort, sink.toArray()))).isEqualTo(value == 0);
    }
  }
}
