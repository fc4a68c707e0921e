/** Moves data between sites. Each direction of a link belongs to the machine that it leads to. */
@NullMarked
package dev.isobar.core.transfer;

import org.jspecify.annotations.NullMarked;
