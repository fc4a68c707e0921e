/** Confidence intervals. */
@NullMarked
package dev.isobar.study.stats;

import org.jspecify.annotations.NullMarked;
