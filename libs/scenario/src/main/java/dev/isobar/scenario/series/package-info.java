/** Files of carbon intensity and of electricity prices over time. */
@NullMarked
package dev.isobar.scenario.series;

import org.jspecify.annotations.NullMarked;
