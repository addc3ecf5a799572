package dev.orrery.oracle.zones;

/** The kinds of a zoned model, in the model's order. */
enum Sort {
  /** The keeper, if the model has keepers. */
  SCOUT,
  WALKER,
  BEAST,
  /** It is in no space, so it is where its mount is. */
  FLEA
}
