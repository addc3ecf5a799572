package dev.orrery.internal.digest;

import dev.orrery.internal.base.LongList;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.teleport.PackedTree;
import dev.orrery.internal.timer.Timer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes a tree that is out of the world apart into plain values. The tree's own hash will not do,
 * since it changes when its kinds get a new field.
 */
final class TreeParts {
  private final Population members;
  private final List<@Nullable Object> parts = new ArrayList<>();

  private TreeParts(Population members) {
    this.members = members;
  }

  static List<@Nullable Object> of(PackedTree tree, Scope scope) {
    Population members = tree.members;
    TreeParts taken = new TreeParts(members);
    taken.parts.add(tree.takenInTick);
    LongList addresses = members.tree(tree.root);
    for (int i = 0; i < addresses.size(); i++) {
      taken.addMember(addresses.get(i), scope);
    }
    for (Timer timer : members.timers.all()) {
      Collections.addAll(
          taken.parts, timer.id(), timer.dueTick(), members.idOfLink(timer.owner()), timer.value());
    }
    return taken.parts;
  }

  private void addMember(long address, Scope scope) {
    EntityTable table = members.tableAt(address);
    int row = RowAddress.row(address);
    long mount = members.idOfLink(members.links.mountOf(members.linkAt(address)));
    Collections.addAll(parts, table.kind.name(), members.idAt(address), mount);
    for (FieldDef field : scope.fieldsOf(DeclaredNames.kind(table.kind), table.kind)) {
      parts.add(field.name());
      members.flatten(field, table.cell(field, row), parts::add, parts::add);
    }
  }
}
