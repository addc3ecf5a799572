/**
 * The API that a model is written with. Start at {@link dev.orrery.Model}. These terms are used
 * throughout:
 *
 * <ul>
 *   <li>A <i>world</i> is the state of one simulation. It is made of <i>dimensions</i>, which hold
 *       entities and tick in parallel.
 *   <li>A dimension's <i>ordinal</i> is its position in the model, from 0. A dimension that is
 *       added later gets the next number that was never used.
 *   <li>A <i>hook</i> is model code that Orrery calls on behalf of one dimension.
 *   <li>A <i>boundary</i> is the pause between two ticks, in which commands run and snapshots are
 *       taken.
 *   <li>The <i>host</i> is the program around the simulation.
 *   <li>A <i>traveller</i> is an entity that is teleporting between dimensions.
 *   <li>A <i>value</i> is immutable data that the world can hold. See {@link dev.orrery.ValueType}.
 * </ul>
 *
 * <p>Orrery implements the interfaces here. Apart from hooks, migrations, {@link
 * dev.orrery.Command}, {@link dev.orrery.Job} and {@link dev.orrery.Listener}, they are not for
 * users to implement, and may gain methods. Enums and sealed types may gain variants, so give a
 * {@code switch} over one a default.
 */
@NullMarked
package dev.orrery;

import org.jspecify.annotations.NullMarked;
