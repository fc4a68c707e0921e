/** Figures, tables, CSV and JSON as text, written to whatever the caller hands in. */
@NullMarked
package dev.isobar.text;

import org.jspecify.annotations.NullMarked;
