package dev.orrery.cluster.internal.transport;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two links, with a wire between them that drops, repeats and reorders frames. */
class LinkTest {

  @ParameterizedTest
  @ValueSource(ints = {0, 5, 30})
  void parcelsOfAnySizeArriveOnceAndInOrderBothWays(int percentLost) {
    Random random = new Random(percentLost);
    List<List<byte[]>> wires = List.of(new ArrayList<>(), new ArrayList<>());
    List<Link> ends = wires.stream().map(wire -> new Link(wire::add)).toList();
    List<List<Long>> sent = List.of(new ArrayList<>(), new ArrayList<>());
    List<List<Long>> received = List.of(new ArrayList<>(), new ArrayList<>());
    for (int turn = 0; turn < 100_000 && (turn < 200 || !received.equals(sent)); turn++) {
      int side = turn % 2;
      if (turn < 200) {
        List<List<byte[]>> parcels =
            Stream.generate(() -> parcel(random)).limit(random.nextInt(4)).toList();
        parcels.forEach(parcel -> sent.get(side).add(checksumOf(parcel)));
        if (random.nextBoolean()) {
          ends.get(side).send(parcels);
        } else {
          parcels.forEach(ends.get(side)::sendWithNext);
        }
      }
      List<byte[]> frames = new ArrayList<>(wires.get(side));
      wires.get(side).clear();
      assertThat(frames).allMatch(frame -> frame.length < 200 << 10, "fit a frame of Pekko's");
      for (byte[] frame : upset(frames, percentLost, random)) {
        ends.get(1 - side)
            .receive(frame)
            .forEach(parcel -> received.get(side).add(checksumOf(parcel)));
      }
      ends.get(side).nudge();
    }
    assertThat(received).isEqualTo(sent);
  }

  @Test
  void aSlowLineHasNoMoreThanAWindowOnItAndCarriesNothingTwice() {
    Queue<byte[]> line = new ArrayDeque<>();
    Link sender = new Link(line::add);
    Link receiver = new Link(sender::receive);
    sender.send(List.of(Collections.nCopies(200, new byte[Link.PIECE_BYTES])));
    assertThat(line).hasSize(64);
    while (receiver.receive(line.remove()).isEmpty()) {
      for (int nudges = 0; nudges < 6; nudges++) {
        sender.nudge();
        receiver.nudge();
      }
    }
    assertThat(sender.bytesSent()).isLessThan(201L * Link.PIECE_BYTES);
  }

  @Test
  void aSmallParcelSharesItsFrameWithTheNextAndALargeOneGoesAtOnce() {
    Queue<byte[]> line = new ArrayDeque<>();
    Link sender = new Link(line::add);
    Link receiver = new Link(sender::receive);
    sender.sendWithNext(List.of(new byte[100]));
    assertThat(line).isEmpty();
    sender.send(List.of(List.of(new byte[5])));
    assertThat(receiver.receive(line.remove()))
        .extracting(parcel -> parcel.get(0).length)
        .containsExactly(100, 5);
    sender.sendWithNext(List.of(new byte[100_000]));
    assertThat(line).hasSize(1);
  }

  private static List<byte[]> upset(List<byte[]> frames, int percent, Random random) {
    List<byte[]> arriving = new ArrayList<>();
    for (byte[] frame : frames) {
      if (random.nextInt(100) >= percent) {
        arriving.add(frame);
      }
      if (random.nextInt(100) < percent) {
        arriving.add(random.nextInt(arriving.size() + 1), frame);
      }
    }
    return arriving;
  }

  private static List<byte[]> parcel(Random random) {
    List<byte[]> pieces = new ArrayList<>();
    for (int left = random.nextInt(60) == 0 ? 70 : 1; left > 0; left--) {
      byte[] piece = new byte[left > 1 ? Link.PIECE_BYTES : random.nextInt(300)];
      random.nextBytes(piece);
      pieces.add(piece);
    }
    return pieces;
  }

  private static long checksumOf(List<byte[]> pieces) {
    CRC32 crc = new CRC32();
    pieces.forEach(crc::update);
    return crc.getValue();
  }
}
