package dev.orrery.oracle;

import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Counts what the oracle went through, so that a batch cannot pass by doing nothing. */
final class Coverage {
  private final Map<Object, Long> counts = new LinkedHashMap<>();

  /** What has happened since the last unit started: a command, or a message of the host. */
  private final Set<Object> inUnit = new HashSet<>();

  Coverage() {
    Stream.of(Feature.values(), OracleTrip.Cause.values())
        .flatMap(Stream::of)
        .forEach(this::expect);
    Stream.of(Commons.Op.values(), Cosmos.Eviction.values(), OracleTrip.Cause.values())
        .flatMap(Stream::of)
        .forEach(this::expectInCommands);
    Feature.IN_COMMANDS.forEach(this::expectInCommands);
    for (Column column : Column.DATA) {
      expectInCommands(List.of("write", column));
      expectInCommands(List.of("variable", column));
    }
    Column.SHARED_DATA.forEach(column -> expectInCommands(List.of("shared", column)));
    Store.SHARED.forEach(store -> expectInCommands(List.of("command stores", store)));
    Stream.of(Store.OWN, Store.HOME)
        .forEach(store -> expectInCommands(List.of("hook stores", store)));
    for (Hook hook : EnumSet.complementOf(EnumSet.of(Hook.END))) {
      Stream.of("teleport", "score", "submit", "emit").forEach(what -> expect(List.of(what, hook)));
    }
    for (Keeper.Way way : Keeper.Way.values()) {
      Stream.of(Cargo.values()).forEach(cargo -> expect(List.of(way, cargo)));
    }
    Hook.FALLIBLE.forEach(hook -> expect(List.of("failure", hook)));
    Feature.IN_MESSAGES.forEach(this::expectInMessages);
    Stream.of(Commons.Op.values()).forEach(this::expectInMessages);
    Stream.of(Store.OWN, Store.HOME)
        .forEach(store -> expectInMessages(List.of("hook stores", store)));
    Stream.of(Column.LIST, Column.MAP, Column.REF_LIST, Column.REF_MAP)
        .forEach(column -> expectInMessages(List.of("write", column)));
    for (Hook hook : List.of(Hook.MESSAGE, Hook.ENTITY_MESSAGE)) {
      Stream.of("teleport", "submit", "emit")
          .forEach(what -> expectInMessages(List.of(what, hook)));
    }
    Hook.IN_COMMANDS.forEach(hook -> expect(List.of("failure in a command", hook)));
    Stream.of("DONE", "REFUSED", "FAILED", "NO_ADDRESSEE", "QUARANTINED", "STOPPED")
        .forEach(status -> expect(List.of("message", status)));
  }

  void count(Object feature) {
    counts.computeIfPresent(feature, (key, count) -> count + 1);
    inUnit.add(feature);
  }

  void count(String what, Enum<?> where) {
    count(List.of(what, where));
  }

  void countIf(boolean happened, Feature feature) {
    if (happened) {
      count(feature);
    }
  }

  void startUnit() {
    inUnit.clear();
  }

  /** Counts all that the unit did once more, under its fate, such as "undone". */
  void endUnit(String fate) {
    List.copyOf(inUnit).forEach(feature -> count(List.of(fate, feature)));
  }

  List<Object> missing() {
    return counts.keySet().stream().filter(feature -> counts.get(feature) == 0).toList();
  }

  @Override
  public String toString() {
    return counts.toString();
  }

  private void expect(Object feature) {
    counts.put(feature, 0L);
  }

  private void expectInMessages(Object feature) {
    expect(List.of("message kept", feature));
    expect(List.of("message undone", feature));
  }

  private void expectInCommands(Object feature) {
    expect(List.of("kept", feature));
    expect(List.of("undone", feature));
  }
}
