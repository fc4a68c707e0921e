/** What arrived in a range of time, and what came of it. */
@NullMarked
package dev.isobar.broker.history;

import org.jspecify.annotations.NullMarked;
