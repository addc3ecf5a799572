package dev.orrery.oracle;

import java.util.List;

/** The storages of the random models. */
enum Store {
  OWN(null),
  HOMELESS(null),
  /** Its home may be removed, and another dimension take the name. */
  HOME("d0");

  static final List<Store> ALL = List.of(values());
  static final List<Store> SHARED = List.of(HOMELESS, HOME);

  final String home;

  Store(String home) {
    this.home = home;
  }
}
