/** All that a policy sees and may do. A policy needs only this package and the model. */
@NullMarked
package dev.isobar.core.policy;

import org.jspecify.annotations.NullMarked;
