/** What a trained agent sees and does, the same in an environment and behind {@code remote}. */
@NullMarked
package dev.isobar.policies.agent;

import org.jspecify.annotations.NullMarked;
