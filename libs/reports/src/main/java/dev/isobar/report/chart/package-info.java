/** Charts as inline SVG. */
@NullMarked
package dev.isobar.report.chart;

import org.jspecify.annotations.NullMarked;
