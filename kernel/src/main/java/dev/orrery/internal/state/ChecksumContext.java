package dev.orrery.internal.state;

import dev.orrery.Upgrade;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.page.RowSum;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.LongSupplier;
import java.util.function.ToLongFunction;

/**
 * What a part needs to work out the journal's checksum.
 *
 * @param covers whether the build that wrote the journal had a declaration of that sort and name
 * @param values hashes a stored value
 * @param onChange must run when the part changes outside any hook or command
 */
public record ChecksumContext(
    BiPredicate<Upgrade.Part, String> covers, ToLongFunction<Object> values, Runnable onChange) {

  /** Starts the checksum of the entries of a map, in no order. */
  public RowSum sumOf(KeyedRows map) {
    return new RowSum(
        map.rows(),
        row -> new Hasher().add(map.keyAt(row)).add(values.applyAsLong(map.valueAt(row))).value(),
        onChange);
  }

  /** Joins named checksums in no order. One that is 0 adds nothing. */
  static LongSupplier sumByName(Map<String, LongSupplier> checksums) {
    return sum(
        checksums.entrySet().stream()
            .map(named -> termOf(new Hasher().add(named.getKey()).value(), named.getValue()))
            .toList());
  }

  static LongSupplier sum(List<LongSupplier> checksums) {
    LongSupplier[] terms = checksums.toArray(LongSupplier[]::new);
    return () -> {
      long sum = 0;
      for (LongSupplier term : terms) {
        sum += term.getAsLong();
      }
      return sum;
    };
  }

  private static LongSupplier termOf(long seed, LongSupplier checksum) {
    return () -> Hasher.mix(seed ^ checksum.getAsLong()) - Hasher.mix(seed);
  }
}
