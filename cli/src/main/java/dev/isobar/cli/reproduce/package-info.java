/** The {@code reproduce} command. */
@NullMarked
package dev.isobar.cli.reproduce;

import org.jspecify.annotations.NullMarked;
