/** Records a run's jobs and decisions, for files and for the explanation of one job. */
@NullMarked
package dev.isobar.simulator.record;

import org.jspecify.annotations.NullMarked;
