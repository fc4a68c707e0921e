/** A run over time: the means of each site and cloud in equal intervals. */
@NullMarked
package dev.isobar.simulator.timeline;

import org.jspecify.annotations.NullMarked;
