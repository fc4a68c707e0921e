/**
 * The {@code isobar.*} properties. They are in one place, so that one file can serve all services.
 */
@NullMarked
package dev.isobar.kit.settings;

import org.jspecify.annotations.NullMarked;
