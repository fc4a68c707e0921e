/** The child process of the Python package. It answers requests on its standard input. */
@NullMarked
package dev.isobar.bridge;

import org.jspecify.annotations.NullMarked;
