package dev.orrery.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.runtime.Simulation;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each node is a JVM of its own, and each answer is held against that of a world in this JVM. */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class SeparateJvmsTest {
  @TempDir Path temp;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void commandsAndDueLuaJobsGiveOneResultOnAnyNumberOfNodes(int count) {
    try (Simulation alone = Host.alone();
        Jvms jvms = new Jvms(temp, Map.of("save.folder", temp.resolve("saves").toString()))) {
      List<Jvms.Jvm> nodes = jvms.found(count);
      Host unbroken = new Host(alone);
      for (Jvms.Jvm node : nodes) {
        assertThat(node.ask("play")).isEqualTo(unbroken.obey("play"));
      }
      assertThat(nodes.get(0).ask("step 40")).isEqualTo(unbroken.obey("step 40"));
      assertThat(nodes.get(0).ask("placement").split("="))
          .hasSize(count + 1)
          .noneMatch(own -> own.startsWith("[]"));
      assertThat(nodes.get(count - 1).ask("close")).isEqualTo(unbroken.obey("close"));
    }
  }

  @Test
  void aHugeFieldAndThenACrowdArriveOnAnotherNodeInTheirTick() {
    try (Simulation alone = Host.alone();
        Jvms jvms =
            new Jvms(
                temp,
                Map.of("cluster.placement", "town-1=n1,town-2=n2", "cluster.lost-after", "20s"))) {
      Jvms.Jvm host = jvms.found(3).get(2);
      Host unbroken = new Host(alone);
      assertThat(host.ask("caravan 1 5000000"))
          .startsWith("1 pedlars, 5000000 bytes, tick 1 ")
          .isEqualTo(unbroken.obey("caravan 1 5000000"));
      assertThat(host.ask("caravan 100000 0"))
          .startsWith("100001 pedlars, 5000000 bytes, tick 2 ")
          .isEqualTo(unbroken.obey("caravan 100000 0"));
    }
  }

  @Test
  void aNodeWithoutTheRightCertificateIsKeptOut() throws Exception {
    Certificates certificates = new Certificates(temp);
    try (Simulation alone = Host.alone();
        Jvms jvms = new Jvms(temp, certificates.settingsOf("member"))) {
      Jvms.Jvm host = jvms.found(2).get(1);
      Map<String, String> impatient = Map.of("cluster.join-timeout", "6s");
      String seeds = jvms.living().stream().map(Jvms.Jvm::address).collect(Collectors.joining(","));
      List<Jvms.Jvm> strangers =
          Stream.of(
                  certificates.settingsOf("stranger"),
                  Map.of("cluster.tls.key-store", "", "cluster.tls.trust-store", ""))
              .map(own -> jvms.add(merged(own, impatient, Map.of("cluster.seeds", seeds))))
              .toList();
      for (Jvms.Jvm stranger : strangers) {
        assertThat(stranger.answer())
            .contains("had not joined after 6000 ms", "no seed node let it in");
      }
      assertThat(host.ask("placement"))
          .isEqualTo("{n0=[town-0, town-2, town-4], n1=[town-1, town-3, town-5]}");
      assertThat(host.ask("step 10")).isEqualTo(new Host(alone).obey("step 10"));
    }
  }

  @SafeVarargs
  private static Map<String, String> merged(Map<String, String>... maps) {
    Map<String, String> all = new HashMap<>();
    for (Map<String, String> map : maps) {
      all.putAll(map);
    }
    return all;
  }
}
