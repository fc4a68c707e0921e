/** Works out how many servers a site needs awake. */
@NullMarked
package dev.isobar.policies.provisioning;

import org.jspecify.annotations.NullMarked;
