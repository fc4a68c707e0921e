/** The way in to a scenario that is written as YAML. */
@NullMarked
package dev.isobar.scenario.file;

import org.jspecify.annotations.NullMarked;
