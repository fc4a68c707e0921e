/** The algorithms that the PA-AdRoC paper surveys in a paragraph each. */
@NullMarked
package dev.isobar.policies.survey;

import org.jspecify.annotations.NullMarked;
