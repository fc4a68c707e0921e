/** Load and utilisation, as shares of the resource that binds. */
@NullMarked
package dev.isobar.core.load;

import org.jspecify.annotations.NullMarked;
