package dev.orrery;

/**
 * Says how one {@linkplain Model.Builder#version version} of a model differs from the one before,
 * so that older saves still open. What is only added needs no declaration. A save that holds
 * something which the model has no place for is refused, with its name. {@link Model.Builder#build}
 * throws for a declaration that matches nothing in the model.
 *
 * <p>Names are those of the version before. A field, storage or layer may be given as {@code
 * "owner.name"}, to mean that of one kind, of one type of dimension, or of {@code shared} alone. A
 * component or a constant always has its owner: {@code "Item.count"}, {@code "Colour.RED"}.
 */
public interface Upgrade {
  /** Renames a part of the model. {@code newName} is written with no owner before it. */
  Upgrade rename(Part part, String name, String newName);

  /**
   * Lets the numbers of a field, storage, layer or component become a type that holds them all,
   * such as int to long, or float to double.
   */
  Upgrade widen(Part part, String name);

  /**
   * Discards what a save holds of a part. Dropping a record or a constant also drops the message,
   * timer, job, record, element or entry that holds it, and a field that held it gets its initial
   * value.
   */
  Upgrade drop(Part part, String name);

  /**
   * Gives a new component of a record its value in older saves, in place of 0, null or an empty
   * list. The component is named as in this version, such as {@code "Item.count"}.
   */
  Upgrade fill(String component, Object value);

  /** Drops a field, but lets migrations read it. Declare it as it was, with no references. */
  Upgrade retire(Field old);

  /**
   * Adds code that runs once on an older save, after it is loaded and before any start hook. The
   * world has the newest model's shape by then. If it throws, the save does not open.
   *
   * <p>The code sees only the entities that are in dimensions. So if it enters a dimension while an
   * {@link EntityTree} is out of the world, the save does not open unless this version also has
   * {@link #migrateTrees}.
   */
  Upgrade migrate(Migration migration);

  /**
   * Adds code that runs once for each entity in each {@link EntityTree} of an older save, wherever
   * the tree is held. It runs before this version's {@link #migrate} code. An empty body says that
   * the trees need no change. If it throws, the save does not open.
   */
  Upgrade migrateTrees(TreeMigration migration);

  /** The sorts of thing that a save identifies by name. */
  enum Part {
    /** A kind. Dropping it removes its entities. */
    KIND,
    /** A field of a kind, a variable or a shared value. */
    FIELD,
    /** A type of dimension. Dropping it removes its dimensions, with all that they hold. */
    DIMENSION_TYPE,
    /** A storage. */
    STORAGE,
    /** A layer. */
    LAYER,
    /** A record or an enum, by its simple name. Those of Orrery have {@code orrery.} before it. */
    CLASS,
    /** A component of a record. */
    COMPONENT,
    /** A constant of an enum. */
    CONSTANT,
    /** State that the host keeps outside the world. See {@link Model.Builder#hostState}. */
    HOST_STATE,
    /**
     * One dimension, with all that it holds. Orrery's own values that name it follow a rename, and
     * so does each {@link Command.InDimension} that holds its name. The dimension's type is a
     * separate part, {@link #DIMENSION_TYPE}.
     */
    DIMENSION,
    /** An objective, with its scores. */
    OBJECTIVE,
    /** An outbox. Dropping it discards the events that wait in it. */
    OUTBOX
  }

  /** Code that updates the world of an older save. See {@link #migrate}. */
  @FunctionalInterface
  interface Migration {
    /**
     * Runs once, before any start hook. It may do all that a command may, and its events are lost.
     */
    void run(LocalWorld world, Retired old);
  }

  /** Code that updates the entities that are out of the world. See {@link #migrateTrees}. */
  @FunctionalInterface
  interface TreeMigration {
    /**
     * Runs once for each entity in each tree, before any start hook. It may change the entity's
     * fields and kind, and remove a rider that carries no other. It may not set a timer, teleport,
     * or take the tree apart.
     *
     * @param old the entity's {@linkplain #retire retired} fields, as they were saved
     * @param world may be written as in a command. For an old copy of a tree, which has been put
     *     back already, those writes are thrown away, so that no entity counts twice.
     */
    void run(Entity entity, Fields old, SharedState world);
  }

  /**
   * The {@linkplain #retire retired} fields, as they were saved. Ask {@link Fields#has} if unsure.
   */
  interface Retired {
    /** The retired fields of an entity, which is in a dimension or in an {@link EntityTree}. */
    Fields of(Entity entity);

    /** The retired variables of a dimension. */
    Fields variables(String dimension);

    /** The retired shared values. */
    Fields shared();
  }
}
