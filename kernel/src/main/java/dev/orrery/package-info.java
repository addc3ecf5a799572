/**
 * What a model is written with. Start at {@link dev.orrery.Model}.
 *
 * <p>Orrery implements the interfaces here. Apart from hooks, migrations, {@link
 * dev.orrery.Command}, {@link dev.orrery.Job} and {@link dev.orrery.Listener}, they are not for
 * users to implement, and may gain methods. Enums and sealed types may gain variants, so give a
 * {@code switch} over one a default.
 */
@NullMarked
package dev.orrery;

import org.jspecify.annotations.NullMarked;
