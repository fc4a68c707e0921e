/** The {@code compare} and {@code merge} commands. */
@NullMarked
package dev.isobar.cli.compare;

import org.jspecify.annotations.NullMarked;
