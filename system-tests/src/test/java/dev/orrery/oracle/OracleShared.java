package dev.orrery.oracle;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The oracle's shared state as of the last boundary, and the writes that wait: rules 26 and 27. */
final class OracleShared {
  record ScoreWrite(
      OracleDimension writer, String objective, Commons.Op op, String holder, long operand) {
    /** Null stands for no score. */
    Long applyTo(Long old) {
      return switch (op) {
        case ADD -> clamp(exact().add(BigInteger.valueOf(old == null ? 0 : old)));
        case SET -> operand;
        case MIN -> old == null ? operand : Math.min(old, operand);
        case MAX -> old == null ? operand : Math.max(old, operand);
        case RESET -> null;
      };
    }

    private BigInteger exact() {
      return BigInteger.valueOf(operand);
    }
  }

  final OracleFields values;
  final Map<String, Map<String, Long>> scores = new TreeMap<>();
  final List<String> teams = new ArrayList<>();
  final Map<String, String> teamOf = new TreeMap<>();
  final Map<Store, Map<String, Long>> stores = new EnumMap<>(Store.class);
  final Map<String, OracleTrip> trees = new TreeMap<>();

  /** In the order in which they were made, which on one thread is that of rule 3. */
  final List<ScoreWrite> writes = new ArrayList<>();

  /** Whole copies of the storages that their homes have written to. */
  final Map<Store, Map<String, Long>> drafts = new EnumMap<>(Store.class);

  private final Coverage coverage;

  OracleShared(Coverage coverage) {
    this.coverage = coverage;
    values = new OracleFields(Column.SHARED, coverage);
    SharedSteps.FIRST_OBJECTIVES.forEach(name -> scores.put(name, new TreeMap<>()));
    Store.SHARED.forEach(store -> stores.put(store, new TreeMap<>()));
  }

  void applyWrites() {
    Map<String, OracleDimension> lastWriters = new HashMap<>();
    for (ScoreWrite write : writes) {
      OracleDimension last = lastWriters.put(write.objective() + write.holder(), write.writer());
      coverage.countIf(last != null && last != write.writer(), Feature.SCORE_WRITERS_MEET);
      Long old = scores.get(write.objective()).get(write.holder());
      Long next = write.applyTo(old);
      coverage.countIf(
          write.op() == Commons.Op.ADD && old != null && next != old + write.operand(),
          write.operand() > 0 ? Feature.SCORE_STOPS_AT_MAX : Feature.SCORE_STOPS_AT_MIN);
      scores.get(write.objective()).compute(write.holder(), (holder, score) -> next);
    }
    writes.clear();
    stores.putAll(drafts);
    drafts.clear();
  }

  static long clamp(BigInteger exact) {
    return exact
        .max(BigInteger.valueOf(Long.MIN_VALUE))
        .min(BigInteger.valueOf(Long.MAX_VALUE))
        .longValue();
  }
}
