/** What a federation and a job are. Immutable values that every other package shares. */
@NullMarked
package dev.isobar.core.model;

import org.jspecify.annotations.NullMarked;
