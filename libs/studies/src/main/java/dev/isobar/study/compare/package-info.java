/** Comparisons of policies: planning a study, running it and saving its rounds. */
@NullMarked
package dev.isobar.study.compare;

import org.jspecify.annotations.NullMarked;
