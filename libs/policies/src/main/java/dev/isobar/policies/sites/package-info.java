/** What several policies share: which sites may take a job, how full they are, and when to look. */
@NullMarked
package dev.isobar.policies.sites;

import org.jspecify.annotations.NullMarked;
