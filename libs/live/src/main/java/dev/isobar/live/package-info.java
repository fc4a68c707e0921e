/** A whole federation in one process, and its scenario's faults. */
@NullMarked
package dev.isobar.live;

import org.jspecify.annotations.NullMarked;
