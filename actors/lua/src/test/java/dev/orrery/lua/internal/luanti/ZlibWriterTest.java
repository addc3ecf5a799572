package dev.orrery.lua.internal.luanti;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.DeflaterInputStream;
import java.util.zip.InflaterInputStream;
import org.junit.jupiter.api.Test;

/** Holds our compressor to the JDK's zlib. */
class ZlibWriterTest {
  /** Bytes from an even or a steep distribution, with repeats of any length and distance. */
  private static byte[] sample(Random random) {
    byte[] data = new byte[random.nextInt(1 << random.nextInt(19))];
    int symbols = random.nextInt(257);
    double repeats = random.nextInt(3) * random.nextDouble() / 8;
    for (int at = 0; at < data.length; ) {
      if (at > 0 && random.nextDouble() < repeats) {
        int distance = 1 + random.nextInt(Math.min(at, 1 << random.nextInt(17)));
        int end = Math.min(data.length, at + random.nextInt(1 << random.nextInt(10)));
        for (; at < end; at++) {
          data[at] = data[at - distance];
        }
      } else {
        data[at++] =
            (byte)
                (symbols < 40
                    ? Long.numberOfTrailingZeros(random.nextLong())
                    : random.nextInt(symbols));
      }
    }
    return data;
  }

  @Test
  void zlibReadsWhatItWritesAndIsLittleSmaller() throws IOException {
    for (int seed = 0; seed < 200; seed++) {
      byte[] data = sample(new Random(seed * 7919L));
      byte[] packed = ZlibWriter.write(data, seed % 10, steps -> {});

      byte[] back = new InflaterInputStream(new ByteArrayInputStream(packed)).readAllBytes();
      assertThat(Arrays.mismatch(back, data)).as("seed %s", seed).isEqualTo(-1);
      if (seed % 10 == 6) {
        int theirs = new DeflaterInputStream(new ByteArrayInputStream(data)).readAllBytes().length;
        assertThat(packed.length).as("seed %s", seed).isLessThan(theirs * 11 / 10 + 16);
      }
    }
  }

  @Test
  void codeStaysCompleteWithinItsLimitOfBits() {
    int[] counts = new int[24];
    Arrays.setAll(counts, symbol -> 1 << symbol);

    int[] lengths = HuffmanCode.of(counts, 7).lengths;

    assertThat(Arrays.stream(lengths).max().orElseThrow()).isEqualTo(7);
    assertThat(Arrays.stream(lengths).map(bits -> 128 >> bits).sum()).isEqualTo(128);
  }
}
