/** What a comparison measured, and the rankings that follow from it. */
@NullMarked
package dev.isobar.study.findings;

import org.jspecify.annotations.NullMarked;
