/** What comparisons, sizing and the papers' experiments share. */
@NullMarked
package dev.isobar.study;

import org.jspecify.annotations.NullMarked;
