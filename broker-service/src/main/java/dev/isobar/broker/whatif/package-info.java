/** Studies of other policies on the traffic that the broker has had. */
@NullMarked
package dev.isobar.broker.whatif;

import org.jspecify.annotations.NullMarked;
