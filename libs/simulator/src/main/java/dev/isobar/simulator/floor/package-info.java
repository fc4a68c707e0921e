/** The floor: the least energy and carbon with which a run's work could have been done. */
@NullMarked
package dev.isobar.simulator.floor;

import org.jspecify.annotations.NullMarked;
