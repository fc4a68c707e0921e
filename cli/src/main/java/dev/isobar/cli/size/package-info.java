/** The {@code size} command. */
@NullMarked
package dev.isobar.cli.size;

import org.jspecify.annotations.NullMarked;
