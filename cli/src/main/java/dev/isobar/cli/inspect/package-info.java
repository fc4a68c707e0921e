/** {@code isobar inspect}: what a trace or a series holds. */
@NullMarked
package dev.isobar.cli.inspect;

import org.jspecify.annotations.NullMarked;
