package dev.orrery.internal.score;

import dev.orrery.Upgrade;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.page.CopyMode;
import dev.orrery.internal.page.RowSum;
import dev.orrery.internal.state.ChecksumContext;
import dev.orrery.internal.state.StatePart;
import dev.orrery.internal.state.StateReader;
import dev.orrery.internal.state.StateWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongSupplier;

/**
 * The scores of each objective. Commands add and remove objectives.
 *
 * @param tables by the objective's name, in no order
 */
record Objectives(Map<String, KeyedRows> tables) implements StatePart {
  static final String NAME = "objectives";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Objectives share(CopyMode mode) {
    Map<String, KeyedRows> copies = new HashMap<>();
    tables.forEach((name, scores) -> copies.put(name, scores.share(mode)));
    return new Objectives(copies);
  }

  @Override
  public void addTo(Hasher hasher) {
    hasher.add(tables.size());
    new TreeMap<>(tables).forEach((name, scores) -> scores.addTo(hasher.add(name)));
  }

  @Override
  public LongSupplier checksum(ChecksumContext context) {
    Map<String, RowSum> sums = new HashMap<>();
    return () -> {
      sums.keySet().retainAll(tables.keySet());
      long total = 0;
      for (Map.Entry<String, KeyedRows> objective : tables.entrySet()) {
        RowSum sum = sums.get(objective.getKey());
        if (sum == null || !sum.isOf(objective.getValue().rows())) {
          sum = context.sumOf(objective.getValue());
          sums.put(objective.getKey(), sum);
        }
        total += new Hasher().add(objective.getKey()).add(sum.value()).value();
      }
      return total;
    };
  }

  @Override
  public void writeTo(StateWriter out) {
    out.tables(NAME, new TreeMap<>(tables));
  }

  @Override
  public Objectives readFrom(StateReader in) {
    return new Objectives(new HashMap<>(in.tables(NAME, Upgrade.Part.OBJECTIVE, long.class)));
  }

  @Override
  public void setTableNames(List<String> names) {
    tables.keySet().retainAll(Set.copyOf(names));
    names.forEach(name -> tables.computeIfAbsent(name, unused -> new KeyedRows(long.class)));
  }
}
