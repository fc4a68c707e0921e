/** Heterogeneous Earliest Finish Time, for workflows. */
@NullMarked
package dev.isobar.policies.heft;

import org.jspecify.annotations.NullMarked;
