/** A job's fields as users write them. Scenarios, CSV traces and REST all read this one list. */
@NullMarked
package dev.isobar.core.field;

import org.jspecify.annotations.NullMarked;
