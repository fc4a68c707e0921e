/** A comparison's findings as JSON, CSV and a web page, and the papers' pictures. */
@NullMarked
package dev.isobar.report;

import org.jspecify.annotations.NullMarked;
