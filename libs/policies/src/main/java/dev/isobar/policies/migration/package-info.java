/** Moves surplus jobs from one site to another. */
@NullMarked
package dev.isobar.policies.migration;

import org.jspecify.annotations.NullMarked;
