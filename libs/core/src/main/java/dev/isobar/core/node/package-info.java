/** A simulated site: its servers, queues and energy, and the state machine that runs them. */
@NullMarked
package dev.isobar.core.node;

import org.jspecify.annotations.NullMarked;
