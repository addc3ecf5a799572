/**
 * Manifests, and the making and reading of whole saves.
 *
 * <p>A page that has been in a snapshot never changes, so a writer knows an unchanged page by its
 * identity, in a weak map, and never reads it. What describes the pages is put together afresh, and
 * known by its digest. A save writes pages anew once it would use less than half of the older file
 * that holds them. Loading goes by the model's declared types: a name in a file only picks among
 * those.
 */
@NullMarked
package dev.orrery.persistence.internal.save;

import org.jspecify.annotations.NullMarked;
