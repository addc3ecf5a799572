package dev.orrery.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.persistence.SaveStore;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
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
    try (Simulation alone = alone();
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
    try (Simulation alone = alone();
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
  void theClocksNodeCanBeKilledAtAnyPoint() {
    killInTurn(0, "tick", "arrive", "return", "command", "share", "manifest");
  }

  @Test
  void anyOtherNodeCanBeKilledAtAnyPoint() {
    killInTurn(1, "tick", "arrive", "return", "errand", "job", "share");
  }

  @Test
  void withNoJournalTheRestGoBackToTheLastSaveOrToTheStart() {
    try (Simulation alone = alone();
        Jvms jvms =
            new Jvms(
                temp,
                Map.of(
                    "save.folder", temp.resolve("saves").toString(), "save.every-ticks", "20"))) {
      jvms.found(3);
      Host unbroken = new Host(alone);
      for (String steps : List.of("step 9", "step 27")) {
        Jvms.Jvm host = byAge(jvms).get(2);
        assertThat(host.ask(steps)).isEqualTo(unbroken.obey(steps));
        clockOf(jvms).process().destroyForcibly().onExit().join();
        Jvms.Jvm spare = jvms.add(Map.of());
        assertThat(host.ask("step 3")).isEqualTo(unbroken.obey("step 3"));
        assertThat(spare.answer()).isEqualTo("started");
      }
    }
  }

  @Test
  void aNodeWithoutTheRightCertificateIsKeptOut() throws Exception {
    Certificates certificates = new Certificates(temp);
    try (Simulation alone = alone();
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

  /** Kills the node of that age at each point in turn, and has a new one take its place. */
  private void killInTurn(int age, String... points) {
    try (Simulation alone = alone();
        Jvms jvms =
            new Jvms(
                temp,
                Map.of("save.folder", temp.resolve("saves").toString(), "save.journal", "on"))) {
      jvms.found(3);
      Host unbroken = new Host(alone);
      for (String point : points) {
        List<Jvms.Jvm> nodes = byAge(jvms);
        Jvms.Jvm victim = nodes.get(age);
        Jvms.Jvm host = nodes.get(2);
        assertThat(victim.ask("die-at " + point)).isEqualTo("doomed");
        host.tell("play");
        assertThat(victim.process().onExit())
            .as("the death at %s", point)
            .succeedsWithin(Duration.ofSeconds(60));
        assertThat(victim.process().exitValue()).isEqualTo(137);
        Jvms.Jvm spare = jvms.add(Map.of());
        assertThat(host.answer()).as("after a death at %s", point).isEqualTo(unbroken.obey("play"));
        assertThat(spare.answer()).isEqualTo("started");
      }
      assertThat(jvms.living().get(0).ask("close")).isEqualTo(unbroken.obey("close"));
    }
  }

  /** The clock's node is the first. */
  private static List<Jvms.Jvm> byAge(Jvms jvms) {
    String placement = jvms.living().get(0).ask("placement");
    return jvms.living().stream()
        .sorted(Comparator.comparingInt(node -> placement.indexOf(node.name() + "=")))
        .toList();
  }

  private static Jvms.Jvm clockOf(Jvms jvms) {
    return byAge(jvms).get(0);
  }

  @SafeVarargs
  private static Map<String, String> merged(Map<String, String>... maps) {
    Map<String, String> all = new HashMap<>();
    for (Map<String, String> map : maps) {
      all.putAll(map);
    }
    return all;
  }

  private Simulation alone() {
    return Simulation.start(
        Realm.model(),
        Settings.builder().threads(1).tickRate(0).saveStore(SaveStore.inMemory()).build());
  }
}
