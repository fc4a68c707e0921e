/** Chooses among sites: which may take a job, how much room each has, and how they rank. */
@NullMarked
package dev.isobar.policies.selection;

import org.jspecify.annotations.NullMarked;
