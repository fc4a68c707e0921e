/** One run for a program or a command: its progress, its files and the notes on its result. */
@NullMarked
package dev.isobar.simulator.run;

import org.jspecify.annotations.NullMarked;
