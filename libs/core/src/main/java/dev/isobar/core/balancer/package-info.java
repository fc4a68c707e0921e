/** Runs a site's policies on the messages that have reached it, and checks what they ask for. */
@NullMarked
package dev.isobar.core.balancer;

import org.jspecify.annotations.NullMarked;
