/** The fewest servers that keep blocking and batch waits under a goal. */
@NullMarked
package dev.isobar.study.size;

import org.jspecify.annotations.NullMarked;
