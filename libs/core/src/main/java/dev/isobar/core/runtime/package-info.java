/** What a host, live or simulated, provides to a state machine. */
@NullMarked
package dev.isobar.core.runtime;

import org.jspecify.annotations.NullMarked;
