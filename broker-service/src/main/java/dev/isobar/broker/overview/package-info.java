/** A snapshot of the federation, which the API and the metrics both show. */
@NullMarked
package dev.isobar.broker.overview;

import org.jspecify.annotations.NullMarked;
