/** A timer for policies that act periodically. */
@NullMarked
package dev.isobar.policies.timing;

import org.jspecify.annotations.NullMarked;
