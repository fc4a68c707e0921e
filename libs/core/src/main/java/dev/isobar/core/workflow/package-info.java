/** The graph that {@code after} makes of jobs: its order and its connected parts. */
@NullMarked
package dev.isobar.core.workflow;

import org.jspecify.annotations.NullMarked;
