/** A simulation that an agent steps, one job at a time. */
@NullMarked
package dev.isobar.bridge.episode;

import org.jspecify.annotations.NullMarked;
