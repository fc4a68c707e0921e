/** WfFormat, the JSON in which WfCommons records workflows. */
@NullMarked
package dev.isobar.scenario.wfformat;

import org.jspecify.annotations.NullMarked;
