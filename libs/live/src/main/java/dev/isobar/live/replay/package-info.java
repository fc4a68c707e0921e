/** Runs a scenario on live services, and gives the result that a simulation would. */
@NullMarked
package dev.isobar.live.replay;

import org.jspecify.annotations.NullMarked;
